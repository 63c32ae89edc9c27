/** The rule about branches and tags that are deleted or pointed elsewhere. */
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import { literal } from "../../../kernel/shell/arguments.ts";
import type { Call, Word } from "../../../kernel/shell/script.ts";
import { wildcardSource } from "../../../kernel/shell/wildcard.ts";
import { code, listOf } from "../../../kernel/text.ts";
import { sourcesOf } from "../chain.ts";
import { HISTORY } from "../history_port.ts";
import { MAX_REFS } from "../limits.ts";
import { keptRevisions } from "./keepers.ts";
import { pushOf } from "./refspecs.ts";
import { commitsText, currentBranch, factFor, type Repository, verbOf } from "./repository.ts";

/** Refs that a call takes from their commits. */
interface Removal {
  readonly prefix: string;
  readonly names: readonly Word[];
  /** Where they point afterwards, if they stay. */
  readonly movedTo?: string;
}

function removalBy(git: Call): Removal | undefined {
  const { has, values, operands: [, ...names] } = git.parse([
    "-B",
    "--force-create",
    ...git.is("git", "switch") ? ["-C"] : [],
  ]);
  const [prefix, forced] = ["refs/heads/", has("-f", "--force")];
  switch (verbOf(git)) {
    case "branch":
      if (has("-r", "--remotes")) return;
      if (has("-d", "-D", "--delete")) return has("-D") || forced ? { prefix, names } : undefined;
      if (has("-M", "-C") || forced && has("-m", "--move", "-c", "--copy")) {
        return { prefix, names: names.slice(-1), movedTo: names.at(-2)?.text ?? "HEAD" };
      }
      return forced ? { prefix, names: names.slice(0, 1), movedTo: names[1]?.text ?? "HEAD" } : undefined;
    case "checkout":
    case "switch":
      return { prefix, names: values("-B", "-C", "--force-create"), movedTo: names[0]?.text ?? "HEAD" };
    case "reset":
      // `HEAD~2` or a commit's id says which commits are to go. Another branch's name does not.
      if (
        !has("--hard") || !names[0]?.known ||
        /^(\w*HEAD|@(?!\{u)|[\da-f]{6,}$)/.test(names[0].text) && names[0].text !== "FETCH_HEAD"
      ) return;
      return { prefix, names: [literal("HEAD")], movedTo: names[0].text };
    case "fetch": {
      const specs = names.slice(1).flatMap(({ text }) => {
        const [, plus, from, to] = /^(\+?)([^:*]+):(?:refs\/heads\/)?(?!refs\/)(.+)/.exec(text) ?? [];
        return to && (plus || forced) ? [{ from, to }] : [];
      });
      return { prefix, names: specs.map(({ to }) => literal(to)), movedTo: `${names[0]?.text}/${specs[0]?.from}` };
    }
    case "tag":
      return has("-d", "--delete") ? { prefix: "refs/tags/", names } : undefined;
    case "update-ref": {
      const [name] = names;
      if (!name || /^refs\/(stash|original|remotes)/.test(name.text) || !name.text.startsWith("refs/")) return;
      return { prefix: "", names: [name], movedTo: has("-d") ? undefined : names[1]?.text };
    }
    case "push": {
      const push = pushOf(git);
      const deleted = push?.updates.filter(({ source }) => source === null).map(({ destination }) => destination);
      return deleted && { prefix: `refs/remotes/${push?.remote}/`, names: deleted };
    }
  }
}

/** The refs that a word may name. A list such as `git branch | grep old` is narrowed as far as it can be. */
async function refsNamed(word: Word, prefix: string, { root, earlier }: Repository, hook: Hook): Promise<string[]> {
  if (word.known && word.text !== "HEAD") return [prefix + word.text];
  const current = currentBranch(earlier, (await hook.world.git.head(root))?.branch ?? null);
  if (word.known) return current ? [prefix + current] : [];
  const sources = sourcesOf([word]);
  const lister = sources.find((source) => source.program === "git");
  if (lister?.hasFlag("--merged")) return [];
  const tests = [{ pattern: new RegExp(`^${wildcardSource(word.pieces.join("*"))}$`), wanted: true }];
  const [, listed] = lister?.hasFlag("-l", "--list") ? lister.operands() : [];
  if (listed?.known) tests.push({ pattern: new RegExp(`^${wildcardSource(listed.text)}$`), wanted: true });
  for (const grep of lister?.hasFlag("-v") ? [] : sources.filter(({ program }) => program === "grep")) {
    const [{ text = "" } = {}, ...more] = grep.operands();
    if (more.length > 0 || !/^[\w/-]+$/.test(text)) continue;
    tests.push({ pattern: new RegExp(text, grep.hasFlag("-i") ? "i" : ""), wanted: !grep.hasFlag("-v") });
  }
  // Git refuses to delete the branch that is checked out.

  return (await hook.world.use(HISTORY).refs(root, [prefix || "refs/"])).filter((ref) =>
    ref !== `refs/heads/${current}` &&
    tests.every(({ pattern, wanted }) => pattern.test(ref.slice(prefix.length)) === wanted)
  );
}

async function refsOf(removal: Removal | undefined, repository: Repository, hook: Hook): Promise<string[]> {
  return (await Promise.all(removal?.names.map((word) => refsNamed(word, removal.prefix, repository, hook)) ?? []))
    .flat();
}

async function orphaned(git: Call, removal: Removal, repository: Repository, hook: Hook): Promise<string | undefined> {
  const { root, earlier } = repository;
  const history = hook.world.use(HISTORY);
  const tips = await refsOf(removal, repository, hook);
  const before = (await Promise.all(earlier.map((call) => refsOf(removalBy(call), repository, hook)))).flat();
  const kept = [...keptRevisions(git, repository), ...removal.movedTo ? [removal.movedTo] : []];
  if (tips.length === 0 || kept.includes("*")) return;
  const heldOnlyBy = (refs: string[]) => history.heldOnlyBy(root, refs, [...new Set([...tips, ...before])], kept);
  let commits = await heldOnlyBy(tips);
  if (commits.count === 0) return;
  let lost = tips;
  if (tips.length <= MAX_REFS) {
    const loses = await Promise.all(
      tips.map(async (tip) => (await heldOnlyBy([tip])).count > 0 && !await isMerged(tip)),
    );
    lost = tips.filter((_, at) => loses[at]);
    if (lost.length === 0) return;
    commits = await heldOnlyBy(lost);
  }
  const names = lost.map((ref) => code(ref.replace(/^refs\/(heads|tags|remotes)\//, "")));
  return `lose ${commitsText(commits)} that only ${listOf(names)} ${names.length > 1 ? "hold" : "holds"}`;

  /** A squash merge leaves the commits behind, but not the work. The branch that is checked out is always applied. */
  async function isMerged(tip: string): Promise<boolean> {
    return tip !== `refs/heads/${(await hook.world.git.head(root))?.branch}` && history.isApplied(root, tip);
  }
}

export const RULES = [
  rule<Call>({
    id: "git/delete-branch",
    outcome: "ask",
    finds:
      "Deleting a branch or tag, or forcing it onto another, here or on a remote, whose commits no other ref holds.",
    why: "Git soon throws away commits that nothing points to.",
    instead: "Merge or push the work first, or keep it under another name with `git tag NAME BRANCH`.",
    example: "git branch -D experiment",
    check(git, hook) {
      const removal = removalBy(git);
      if (!removal?.names.length) return;
      return factFor(git, hook, "lose commits", (repository) => orphaned(git, removal, repository, hook));
    },
  }),
];
