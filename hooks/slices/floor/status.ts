/** The one `git status` of an event, as it will stand when a call's turn comes. */
import { join } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import type { Call, Word } from "../../kernel/shell/script.ts";
import { earlierCalls } from "./chain.ts";
import { covers } from "./places.ts";
import { type Change, TREE } from "./tree_port.ts";

const COMMIT_VALUED = "-m -F -C -c -t --message --file --author --date --fixup --squash --trailer".split(" ");

/** What no commit or stash holds in a work tree. */
export interface Unsaved {
  /** The top of the work tree, which the paths start from. */
  readonly root: string;
  readonly changes: readonly Change[];
}

/**
 * The status of the work tree that holds `dir`, as a `git stash`, `add`, `reset` or `commit` earlier in the command will
 * leave it. Ignored paths are listed too. Null outside a repository.
 */
export async function unsavedBefore(call: Call, dir: string, hook: Hook): Promise<Unsaved | null> {
  const { files } = hook.world;
  const root = files.checkout(dir)?.root;
  let changes = root ? await hook.world.use(TREE).status(root) : null;
  if (!root || !changes) return null;
  const stashed: Change[][] = [];
  for (const earlier of await earlierCalls(call, hook)) {
    if (earlier.program !== "git" || earlier.cwd === null || files.checkout(earlier.cwd)?.root !== root) continue;
    if (earlier.is("git", "stash", "pop") || earlier.is("git", "stash", "apply")) changes = stashed.pop() ?? changes;
    else if (call.follows(earlier)) {
      const after = changesAfter(earlier, root, changes);
      if (after !== changes && earlier.is("git", "stash")) stashed.push(changes);
      changes = after;
    }
  }
  return { root, changes };
}

/** Whether a change is to a file that git tracks. */
export function isTracked({ code }: Change): boolean {
  return code !== "??" && code !== "!!";
}

/** A test of whether these pathspecs of a git call surely cover a change. */
function coveredBy(pathspecs: readonly Word[], call: Call, root: string): (change: Change) => boolean {
  const patterns = pathspecs.flatMap((word) => word.text === ":/" ? root : call.path(word) ?? []);
  return (change) => patterns.some((pattern) => covers(pattern, join(root, change.path)));
}

function changesAfter(git: Call, root: string, changes: Change[]): Change[] {
  const { has, operands, afterDashes } = git.parse(COMMIT_VALUED);
  const [verb, ...rest] = operands;
  const among = (specs: readonly Word[]): (change: Change) => boolean =>
    specs.length > 0 ? coveredBy(specs, git, root) : () => true;
  if (has("--dry-run", "-p", "--patch", "--interactive")) return changes;
  switch (verb?.text) {
    case "add": {
      if (has("-n", "-N", "--intent-to-add") || rest.length === 0 && !has("-A", "--all", "-u", "--update")) {
        return changes;
      }
      const named = among(rest);
      const takes = (change: Change): boolean =>
        change.code === "!!" ? has("-f", "--force") : isTracked(change) || !has("-u", "--update");
      return changes.map((change) =>
        named(change) && takes(change) ? { ...change, code: isTracked(change) ? "M " : "A " } : change
      );
    }
    case "commit": {
      const named = among(rest);
      if (has("-a", "--all") || rest.length > 0) {
        return changes.filter((change) => !(isTracked(change) && named(change)));
      }
      return changes.filter(({ code }) => code[1] !== " ");
    }
    case "rm": {
      const named = among(rest);
      // The file is untracked from here on, and a reset would still write over it.
      const dropped = changes.filter((change) => has("--cached") && named(change) && /[AM]/.test(change.code));
      return [...changes, ...dropped.map((change) => ({ ...change, code: "??" }))];
    }
    case "reset":
    case "restore": {
      const unstages = verb.text === "reset" ? !has("--soft", "--hard") : has("-S", "--staged");
      const named = among(afterDashes ?? rest.filter(({ text }) => text !== "HEAD"));
      return changes.map((change) =>
        unstages && named(change) && /^[AM]/.test(change.code)
          ? { ...change, code: change.code[0] === "A" ? "??" : " M" }
          : change
      );
    }
    case "stash": {
      const action = rest.length > (afterDashes?.length ?? 0) ? rest[0].text : "push";
      if (action !== "push" && action !== "save" || has("-S", "--staged")) return changes;
      const named = among(action === "save" ? [] : afterDashes ?? rest.slice(1));
      const takes = ({ code }: Change): boolean =>
        has("-a", "--all") || code !== "!!" && (code !== "??" || has("-u", "--include-untracked"));
      return changes.filter((change) => !(named(change) && takes(change)));
    }
    default:
      return changes;
  }
}
