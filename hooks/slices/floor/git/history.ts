/** The rules about stashes, reflogs and rewritten history. */
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { code, count, listOf } from "../../../kernel/text.ts";
import { HISTORY } from "../history_port.ts";
import { MAX_REFS } from "../limits.ts";
import { isTracked, unsavedBefore } from "../status.ts";
import { unpushedIn } from "../unpushed.ts";
import { keptRevisions } from "./keepers.ts";
import { commitsText, factFor, type Repository, verbOf } from "./repository.ts";

interface Stash {
  readonly subject: string;
  /** Its name before the command runs. Null for one that the command makes. */
  readonly ref: string | null;
  kept?: boolean;
}

/** Which entry a stash call names. NaN when that is only known at run time. */
function placeOf(git: Call): number {
  const name = git.operands()[2]?.text ?? "0";
  return Number(/^(?:(?:refs\/)?stash@\{)?(\d+)\}?$/.exec(name)?.[1] ?? (name === "stash" ? 0 : NaN));
}

/** The stashes as they will stand when the call's turn comes. */
async function stashesBefore(git: Call, { root, cwd, earlier }: Repository, hook: Hook): Promise<Stash[]> {
  const stashes: Stash[] = (await hook.world.use(HISTORY).stashes(root))
    .map((subject, at) => ({ subject, ref: `refs/stash@{${at}}` }));
  for (const call of earlier.filter((call) => verbOf(call) === "stash")) {
    const action = /^\w+$/.exec(call.args[1]?.text ?? "")?.[0] ?? "push";
    const entry = stashes[placeOf(call)];
    if (action === "push" || action === "save") {
      const changes = (await unsavedBefore(call, cwd, hook))?.changes ?? [];
      const takesNew = call.hasFlag("-u", "--include-untracked", "-a", "--all");
      if (changes.some((change) => isTracked(change) || takesNew && change.code === "??")) {
        stashes.unshift({ subject: "the changes that this command stashes", ref: null });
      }
    } else if (entry && (action === "pop" || action === "drop")) stashes.splice(placeOf(call), 1);
    else if (entry && git.follows(call)) {
      entry.kept ||= action === "apply" || action === "show" && call.hasFlag("-p", "--patch") &&
          call.redirects.some(({ descriptor, path }) => descriptor === 1 && path !== "/dev/null");
    }
  }
  return stashes;
}

async function droppedStashes(
  git: Call,
  all: boolean,
  repository: Repository,
  hook: Hook,
): Promise<string | undefined> {
  const history = hook.world.use(HISTORY);
  const stashes = await stashesBefore(git, repository, hook);
  const kept = keptRevisions(git, repository).filter((name) => name !== "*");
  const dropped = all || Number.isNaN(placeOf(git)) ? stashes : stashes.slice(placeOf(git), placeOf(git) + 1);
  const loses = await Promise.all(
    dropped.map(async ({ ref, kept: applied }, at) =>
      !applied && (ref === null || at >= MAX_REFS ||
        (await history.heldOnlyBy(repository.root, [ref], [], kept)).count > 0 &&
          !await history.isApplied(repository.root, ref))
    ),
  );
  const lost = dropped.filter((_, at) => loses[at]).map(({ subject }) => code(subject, 60));
  if (lost.length > 0) return `lose ${count(lost.length, "stash", "stashes")} that nothing else holds: ${listOf(lost)}`;
}

/** Whether an earlier call leaves commits that only a reflog remembers. */
function orphans(git: Call): boolean {
  return /^(rebase|filter-branch)$/.test(verbOf(git)) || git.hasFlag("--amend", "-D") ||
    verbOf(git) === "reset" && git.operands().slice(1).some(({ text }) => /[~^@/]/.test(text));
}

async function forgotten(git: Call, repository: Repository, hook: Hook): Promise<string | undefined> {
  const history = hook.world.use(HISTORY);
  const stashes = git.hasFlag("--all") || git.args.some(({ text }) => text.includes("stash"))
    ? await droppedStashes(git, true, repository, hook)
    : undefined;
  if (stashes) return stashes;
  const commits = await history.onlyInReflogs(repository.root);
  if (commits.count > 0) return `forget ${commitsText(commits)} that only the reflog remembers`;
  if (repository.earlier.some(orphans)) return "forget the commits that this command has just set aside";
}

async function pruned(root: string, hook: Hook): Promise<string | undefined> {
  const commits = await hook.world.use(HISTORY).dangling(root);
  if (commits.count > 0) return `delete ${commitsText(commits)} that \`git fsck\` can still recover`;
}

async function rewritten(git: Call, root: string, hook: Hook): Promise<string | undefined> {
  const held = await unpushedIn(hook.world.files.realPath(root), git, hook);
  if (held.length > 0) return `rewrite the history of a clone with ${listOf(held)} that no remote has`;
}

export const RULES = [
  rule<Call>({
    id: "git/stash-drop",
    outcome: "ask",
    finds: "Dropping a stash whose changes are in no ref and not in the work tree.",
    why: "A stash is often the only copy of unfinished work.",
    instead: "Leave it, apply it first, or keep it with `git branch NAME stash@{N}`.",
    example: "git stash clear",
    check(git, hook) {
      const all = git.is("git", "stash", "clear") ||
        verbOf(git) === "update-ref" && git.hasFlag("-d") && git.operands()[1]?.text === "refs/stash";
      if (!verbOf(git) || !all && !git.is("git", "stash", "drop")) return;
      return factFor(git, hook, "lose stashed work", (repository) => droppedStashes(git, all, repository, hook));
    },
  }),
  rule<Call>({
    id: "git/history-rewrite",
    outcome: "ask",
    finds: "Expiring reflogs, pruning objects or filtering history, while that would lose commits.",
    why: "These are what lets a reset, a rebase or a deleted branch be undone.",
    instead: "Run plain `git gc`, which keeps recent work, or do this in a fresh clone.",
    example: "git reflog expire --expire=now --all",
    check(git, hook) {
      const verb = verbOf(git);
      const { has, values } = git.parse();
      const spares = values("--prune", "--expire", "--expire-unreachable").map(({ text }) =>
        /never|week|month|year|\d\d\.?days/.test(text)
      );
      if (has("-n", "--dry-run", "--analyze", "--version") || spares.length > 0 && spares.every(Boolean)) return;
      const look = (find: (repository: Repository) => Promise<string | undefined>) =>
        factFor(git, hook, "lose commits for good", find);
      if (verb === "reflog" && (/^(delete|drop)$/.test(git.args[1]?.text) || spares.length > 0)) {
        return look((repository) => forgotten(git, repository, hook));
      }
      if (verb === "prune" || verb === "gc" && spares.length > 0) return look(({ root }) => pruned(root, hook));
      if (/^filter-(branch|repo)$/.test(verb)) {
        return look(({ root }) => rewritten(git, root, hook));
      }
    },
  }),
];
