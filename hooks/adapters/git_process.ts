import { GIT_TIMEOUT_MS } from "../kernel/limits.ts";
import type { Host } from "../kernel/world.ts";
import { type Ran, type RunOptions, runProgram } from "./process.ts";

/** A repository's own settings can name programs, and looking at it must run none of them. */
const SETTINGS = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "log.showSignature=false", "color.ui=false"];

const ENV = {
  // Never take a lock that the agent's own git might need, ask for a password or fetch a missing object.
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_LAZY_FETCH: "1",
  LC_ALL: "C",
  // The folder alone decides which repository is meant.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};

/** Runs git in `dir` to learn something. Null without git or that folder; throws a `TimeoutError` when late. */
export function runGit(
  host: Host,
  dir: string,
  args: readonly string[],
  options: Partial<RunOptions> = {},
): Promise<Ran | null> {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  return runProgram(host, "git", ["--no-pager", ...settings, ...args], {
    timeoutMs: GIT_TIMEOUT_MS,
    ...options,
    cwd: dir,
    env: { ...ENV, ...options.env },
  });
}

/** What git printed, without its last newline, or null if it could not run or failed. */
export async function gitOutput(host: Host, dir: string, args: readonly string[]): Promise<string | null> {
  const ran = await runGit(host, dir, args);
  return ran?.code === 0 ? ran.stdout.replace(/\n$/, "") : null;
}
