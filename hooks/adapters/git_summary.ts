import type { Host } from "../kernel/world.ts";
import { runGit } from "./git_process.ts";

export interface Changes {
  /** Changed and untracked files. An untracked folder counts as one. */
  readonly dirty: number;
  readonly ahead: number;
  readonly behind: number;
  /** Or the short id of a detached HEAD. */
  readonly branch: string;
}

const STATUS = ["status", "--porcelain=v2", "--branch", "--untracked-files=normal", "--ignore-submodules=dirty"];

/** What one `git status` tells of a work tree. Null without git or outside a repository; throws when late. */
export async function changesIn(host: Host, root: string, timeoutMs: number): Promise<Changes | null> {
  const ran = await runGit(host, root, STATUS, { timeoutMs });
  if (ran?.code !== 0) return null;
  const lines = ran.stdout.split("\n").filter(Boolean);
  const header = (name: string): string[] =>
    lines.find((line) => line.startsWith(`# branch.${name} `))?.split(" ") ?? [];
  const [ahead = 0, behind = 0] = header("ab").slice(2).map((signed) => Math.abs(Number(signed)));
  const branch = header("head")[2] === "(detached)" ? header("oid")[2].slice(0, 7) : header("head")[2];
  return { branch, ahead, behind, dirty: lines.filter((line) => !line.startsWith("#")).length };
}
