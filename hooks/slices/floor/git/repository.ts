/** Which repository a git call acts on. */
import { dirname } from "pathe";
import type { Hook } from "../../../kernel/hook.ts";
import { parseArguments } from "../../../kernel/shell/arguments.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { code, count } from "../../../kernel/text.ts";
import { cwdOf, earlierCalls, typedCall } from "../chain.ts";
import type { Commits } from "../history_port.ts";
import { MAX_FOLLOWED_CALLS } from "../limits.ts";
import { isScratch } from "../places.ts";
import { unsavedBefore } from "../status.ts";
import type { Change } from "../tree_port.ts";

export interface Repository {
  /** The top of the work tree, or a bare repository. */
  readonly root: string;
  /** The folder that the call's paths start from. */
  readonly cwd: string;
  /** The git calls on this repository that come earlier in the command. */
  readonly earlier: readonly Call[];
}

/** The subcommand of a git call. Empty when it only prints help. */
export function verbOf(git: Call): string {
  return git.program !== "git" || git.hasFlag("--help") || git.args[1]?.text === "-h" ? "" : git.args[0]?.text ?? "";
}

function folderOf(git: Call, cwd: string | null): string | null {
  const { values } = parseArguments(git.gitOptions, { valued: ["--git-dir", "--work-tree"] });
  const tree = values("--work-tree").at(-1) ?? git.env.GIT_WORK_TREE;
  const gitDir = values("--git-dir").at(-1) ?? git.env.GIT_DIR;
  if (!gitDir) return tree ? git.path(tree) : cwd;
  const path = git.path(gitDir);
  const folder = path?.endsWith("/.git") ? dirname(path) : path;
  // A work tree that lies apart from its history, as dotfiles do, cannot be looked at from either folder.
  return !tree || git.path(tree) === folder ? folder : null;
}

/** "unknown" on another machine or in a folder that is only known at run time. Null where there is no repository yet. */
export async function repositoryOf(git: Call, hook: Hook): Promise<Repository | "unknown" | null> {
  const { files } = hook.world;
  const before = await earlierCalls(git, hook);
  const cwd = git.remote ? null : folderOf(git, cwdOf(git, before, hook));
  if (cwd === null) return "unknown";
  const isBare = !cwd.endsWith("/.git") && files.stat(`${cwd}/HEAD`) && files.stat(`${cwd}/objects`);
  const root = isBare ? cwd : files.stat(cwd) && files.checkout(cwd)?.root;
  if (!root) return null;
  const isHere = (call: Call): boolean => {
    const folder = call.program === "git" ? folderOf(call, call.cwd) : null;
    return folder !== null && (folder === root || files.checkout(folder)?.root === root);
  };
  const earlier = before.filter(isHere);
  if (earlier.length > MAX_FOLLOWED_CALLS) throw new Error(`it runs git more than ${MAX_FOLLOWED_CALLS} times`);
  return { root, cwd, earlier };
}

/**
 * The fact for a git call that may `harm` something. `look` says what it would really do. A throwaway clone passes,
 * and a repository that cannot be looked at gets the worst case.
 */
export async function factFor(
  git: Call,
  hook: Hook,
  harm: string,
  look: (repository: Repository) => Promise<string | undefined>,
): Promise<string | undefined> {
  const repository = await repositoryOf(git, hook);
  if (repository === "unknown") {
    const where = git.remote ? "on another machine" : "in a folder that cannot be looked at before it runs";
    return git.file ? undefined : `${typedCall(git)} may ${harm}, ${where}.`;
  }
  const found = repository && !isScratch(repository.root, hook) && await look(repository);
  return found ? `${typedCall(git)} would ${found}.` : undefined;
}

/** The repository's changes when a call's turn comes. Throws when git cannot say, so that the rule asks. */
export async function changesBefore(git: Call, { cwd }: Repository, hook: Hook): Promise<readonly Change[]> {
  const unsaved = await unsavedBefore(git, cwd, hook);
  if (!unsaved) throw new Error("git is not on the hook's PATH, or cannot read this work tree");
  return unsaved.changes;
}

/** The branch that is checked out after these calls. */
export function currentBranch(earlier: readonly Call[], branch: string | null): string | null {
  for (const git of earlier) {
    const made = ["-b", "-B", "-c", "-C", "--create", "--orphan"];
    const { has, values, operands, afterDashes } = git.parse(made);
    if (/^(checkout|switch)$/.test(verbOf(git)) && !afterDashes) {
      branch = (values(...made)[0] ?? operands[1])?.text ?? branch;
    } else if (verbOf(git) === "branch" && has("-m", "-M")) branch = git.operands().at(-1)!.text;
  }
  return branch;
}

/** "2 commits (the last is `Add the login form`)". */
export function commitsText(commits: Commits): string {
  return `${count(commits.count, "commit")} (${commits.count > 1 ? "the last is " : ""}${code(commits.subject, 60)})`;
}
