/** The rule about pushes that take commits off a remote. */
import type { Hook } from "../../../kernel/hook.ts";
import { rule } from "../../../kernel/rule.ts";
import { literal } from "../../../kernel/shell/arguments.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { code } from "../../../kernel/text.ts";
import { sourcesOf, typedCall } from "../chain.ts";
import { HISTORY, type PushDefaults } from "../history_port.ts";
import { MAX_REFS } from "../limits.ts";
import { type Push, pushOf, type Update } from "./refspecs.ts";
import { commitsText, currentBranch, type Repository, repositoryOf, verbOf } from "./repository.ts";

/** Branches that a team shares, whichever of them is the default. */
const SHARED = /^(main|master|trunk|develop|production)$/;

/** Whether an earlier call moves a branch back, or renews what a lease is compared with. */
function movesHistory(git: Call): boolean {
  return /^(reset|rebase|fetch|pull|filter-branch|filter-repo|update-ref|checkout|switch|branch)$/.test(verbOf(git)) ||
    git.hasFlag("--amend");
}

async function harmOf(
  { source, destination, force }: Update,
  defaults: PushDefaults,
  repository: Repository | null,
  hook: Hook,
): Promise<string | undefined> {
  const isCurrent = /^(HEAD|@)$/.test(destination.text) ||
    sourcesOf([destination]).some((git) =>
      git.hasFlag("--show-current", "--abbrev-ref") || verbOf(git) === "symbolic-ref"
    );
  const branch = isCurrent ? defaults.branch : destination.known ? destination.text : null;
  if (source !== null && !force) return;
  if (branch === null) {
    return source !== null && force === "plain" && destination.pieces[0] === "" && !destination.known
      ? "overwrite a remote branch that is only known when it runs"
      : undefined;
  }
  if (branch === "" || branch.includes("*")) return "overwrite every branch that matches on the remote";
  const name = `${defaults.remote}/${branch}`;
  const isShared = SHARED.test(branch) || branch === defaults.remoteHead;
  if (source === null) return isShared ? `delete the shared branch ${code(name)}` : undefined;
  // Rewriting one's own branch is routine, so only commits that it never had count there.
  const lost = repository &&
    await hook.world.use(HISTORY).missingFrom(
      repository.root,
      `refs/remotes/${name}`,
      isCurrent ? branch : source,
      !isShared,
    );
  if (lost?.count) {
    return `take ${commitsText(lost)} off ${code(name)}${isShared ? "" : ", which this branch never had"}`;
  }
  if (!isShared) return;
  if (force === "plain") {
    return `overwrite the shared branch ${code(name)}, and whatever was pushed to it since the last fetch`;
  }
  if (!repository || repository.earlier.some(movesHistory)) return `rewrite the shared branch ${code(name)}`;
}

async function harmOfPush(git: Call, push: Push, hook: Hook): Promise<string | undefined> {
  if (git.hasFlag("--mirror", "--prune")) return "delete every branch of the remote that this clone lacks";
  if (push.force && git.hasFlag("--all", "--branches")) return "overwrite every branch of the remote";
  if (push.force && git.hasFlag("--tags")) return "overwrite the remote's tags, which others may have fetched";
  const found = await repositoryOf(git, hook);
  const repository = found === "unknown" ? null : found;
  const settings = repository
    ? await hook.world.use(HISTORY).pushDefaults(repository.root, push.remote)
    : { remote: push.remote ?? "origin", branch: null, destination: null, remoteHead: null };
  const branch = currentBranch(repository?.earlier ?? [], settings.branch);
  const destination = branch === settings.branch ? settings.destination : branch;
  if (push.updates.length === 0 && destination === null) {
    return push.force && !git.file ? "overwrite a remote branch that is only known when it runs" : undefined;
  }
  const updates = push.updates.length > 0
    ? push.updates
    : [{ source: branch ?? "HEAD", destination: literal(destination!), force: push.force }];
  if (updates.length > MAX_REFS) return `change more than ${MAX_REFS} of the remote's refs at once`;
  for (const update of updates) {
    const harm = await harmOf(update, { ...settings, branch }, repository, hook);
    if (harm) return harm;
  }
}

export const RULES = [
  rule<Call>({
    id: "git/force-push-default",
    outcome: "ask",
    finds:
      "A push that deletes or overwrites a shared branch, mirrors a clone, or takes off commits that others pushed.",
    why: "The remote may hold the only copy of other people's commits.",
    instead: "Pull and push without force, undo with `git revert`, or push to a new branch.",
    example: "git push --force origin main",
    async check(git, hook) {
      const push = verbOf(git) === "push" && pushOf(git);
      const harm = push && await harmOfPush(git, push, hook);
      if (harm) return `${typedCall(git)} would ${harm}.`;
    },
  }),
];
