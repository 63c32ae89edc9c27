/** The git work behind `claudetto spec`. */
import { clip, printable } from "../kernel/text.ts";
import type { Host } from "../kernel/world.ts";
import { GIT_READ_TIMEOUT_MS, GIT_WRITE_TIMEOUT_MS } from "../slices/spec/limits.ts";
import { runGit } from "./git_process.ts";
import { type Ran, runProgram } from "./process.ts";

export interface Edit {
  readonly path: string;
  readonly kind: "conflict" | "staged" | "unstaged" | "untracked";
}

/** A killed writer may leave one of these beside the file that it was replacing. */
const NO_TEMP_FILES = ":(exclude,glob)**/.*.tmp";

/** All but `commitOf` and `contains` may run programs that the git config names, so the caller checks trust first. */
export class WorkTree {
  constructor(private readonly host: Host, readonly dir: string) {}

  private async look(...args: string[]): Promise<Ran> {
    const ran = await runGit(this.host, this.dir, args, { timeoutMs: GIT_READ_TIMEOUT_MS, trusted: true });
    if (!ran) throw new Error("Cannot run git: it is not on PATH");
    return ran;
  }

  private async paths(...args: string[]): Promise<string[]> {
    return orThrow(args[0], await this.look(...args)).split("\0").filter(Boolean);
  }

  /** Unlike a look, this runs the user's own git hooks, as their commit would. */
  private async change(...args: string[]): Promise<void> {
    const env = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
    const ran = await runProgram(this.host, "git", args, { cwd: this.dir, env, timeoutMs: GIT_WRITE_TIMEOUT_MS });
    orThrow(args[0], ran!);
  }

  /** The full id of the commit that a name stands for. */
  async commitOf(name: string): Promise<string | null> {
    if (name.startsWith("-")) return null;
    return (await this.look("rev-parse", "--quiet", "--verify", `${name}^{commit}`)).stdout.trim() || null;
  }

  async contains(sha: string): Promise<boolean> {
    return (await this.look("merge-base", "--is-ancestor", sha, "HEAD")).code === 0;
  }

  /** The files that merging `sha` would change. */
  changedBy(sha: string): Promise<string[]> {
    return this.paths("diff", "--name-only", "--no-renames", "-z", `HEAD...${sha}`, "--");
  }

  /** A repository or worktree inside this one is listed as one untracked folder, with a slash at its end. */
  async edits(): Promise<Edit[]> {
    const lines = await this.paths("status", "--porcelain=v1", "-z", "--no-renames", "--untracked-files=all");
    return lines.map((line) => ({ path: line.slice(3), kind: kindOf(line.slice(0, 2)) }));
  }

  /** The staged lines that are still conflict markers, as `file:line`. */
  async stagedMarkers(): Promise<string[]> {
    const { stdout } = await this.look("diff", "--cached", "--check", "--no-ext-diff", "--no-textconv", "-G^<<<<<<< ");
    return [...stdout.matchAll(/^(.+:\d+): leftover conflict marker$/gm)].map((match) => match[1]);
  }

  /** Commits what changed in one folder, if anything did, and nothing else. */
  async commitFolder(folder: string, message: string): Promise<void> {
    const paths = ["--", folder, NO_TEMP_FILES];
    if ((await this.paths("status", "--porcelain=v1", "-z", "--untracked-files=all", ...paths)).length === 0) return;
    await this.change("add", "--all", ...paths);
    if ((await this.look("diff", "--cached", "--quiet", ...paths)).code === 0) return;
    await this.change("commit", "--quiet", "--message", message, ...paths);
  }

  merge(sha: string, message: string): Promise<void> {
    return this.change(
      "merge",
      "--quiet",
      "--no-ff",
      "--commit",
      "--no-squash",
      "--no-edit",
      "--message",
      message,
      sha,
    );
  }

  concludeMerge(): Promise<void> {
    return this.change("commit", "--quiet", "--no-edit", "--cleanup=strip");
  }
}

function kindOf(status: string): Edit["kind"] {
  if (/U|AA|DD/.test(status)) return "conflict";
  return status === "??" ? "untracked" : status[1] === " " ? "staged" : "unstaged";
}

function orThrow(command: string, { code, stdout, stderr }: Ran): string {
  if (code === 0) return stdout;
  throw new Error(`Cannot run git ${command}: it exited ${code}.\n${printable(clip((stderr + stdout).trim(), 2000))}`);
}
