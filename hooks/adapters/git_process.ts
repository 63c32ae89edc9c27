/** The one way that claudetto runs git: with no prompt, no index lock and no program that the repository names. */
import { GIT_TIMEOUT_MS } from "../kernel/limits.ts";
import type { Host } from "../kernel/world.ts";
import { type Ran, type RunOptions, runProgram } from "./process.ts";

export interface GitOptions extends Partial<RunOptions> {
  /** For a write that the user asked for in a project that they trust: its filters, drivers and signer may run. */
  readonly trusted?: boolean;
}

/** A key and its value, to put over the repository's config. */
export type Setting = readonly [key: string, value: string];

/** What is added to a run of git. */
export interface Additions {
  readonly settings?: readonly Setting[];
  /** Options of the subcommand. */
  readonly flags?: readonly string[];
  readonly env?: RunOptions["env"];
}

const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "log.showSignature=false",
  "color.ui=false",
  "gc.auto=0",
  "maintenance.auto=false",
];

const ENV = {
  // Never take a lock that the agent's own git might need, ask for anything or fetch a missing object.
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  GIT_EDITOR: ":",
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  LC_ALL: "C",
  // The folder alone decides which repository is meant.
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_CONFIG: undefined,
};

/** These read refs and commits alone, so no setting makes them start a program. */
const INERT = /^(rev-parse|symbolic-ref|merge-base|show-ref|config|ls-tree|write-tree|check-ignore)$/;
const PRINTS_COMMITS = /^(for-each-ref|rev-list|describe)$/;

function isInert([subcommand, ...rest]: readonly string[]): boolean {
  // A format can ask for a signature to be checked, and `--dirty` reads the work tree.
  const plain = (): boolean => !rest.some((arg) => /%G|signature|pretty|--dirty|--broken/.test(arg));
  return INERT.test(subcommand) || PRINTS_COMMITS.test(subcommand) && plain();
}

/** Runs git in `dir`. Null without git or that folder; throws a `TimeoutError` when late. */
export async function runGit(
  host: Host,
  dir: string,
  args: readonly string[],
  { trusted, ...options }: GitOptions = {},
): Promise<Ran | null> {
  let at = 0;
  while (args[at]?.startsWith("-")) at += args[at] === "-c" ? 2 : 1;
  const [leading, command] = [args.slice(0, at), args.slice(at)];

  const run = ({ settings = [], flags = [], env }: Additions): Promise<Ran | null> => {
    // `-c` would cut a key at its first `=`, which the name of a filter may hold.
    const overrides = settings.map(([key], i) => `--config-env=${key}=CLAUDETTO_GIT_${i}`);
    const values = Object.fromEntries(settings.map(([, value], i) => [`CLAUDETTO_GIT_${i}`, value]));
    const own = ["--no-pager", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...overrides, ...leading];
    return runProgram(host, "git", [...own, ...command.slice(0, 1), ...flags, ...command.slice(1)], {
      timeoutMs: GIT_TIMEOUT_MS,
      ...options,
      cwd: dir,
      env: { ...ENV, ...values, ...env, ...options.env },
    });
  };
  if (trusted || command.length === 0 || isInert(command)) return await run({});

  const { disarming } = await import("./git_programs.ts");
  const additions = await disarming(host, dir, command[0]);
  // These two refresh the index whatever GIT_OPTIONAL_LOCKS says.
  if (!/^(diff|describe)$/.test(command[0]) || options.env?.GIT_INDEX_FILE) return await run(additions);
  const { withScratchIndex } = await import("./git_index.ts");
  return await withScratchIndex(host, dir, (env) => run({ ...additions, env: { ...additions.env, ...env } }));
}

/** What git printed, without its last newline, or null if it could not run or failed. */
export async function gitOutput(
  host: Host,
  dir: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string | null> {
  const ran = await runGit(host, dir, args, options);
  return ran?.code === 0 ? ran.stdout.replace(/\n$/, "") : null;
}

/** What git printed under `-z`, or null if it could not run or failed. */
export async function gitList(
  host: Host,
  dir: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string[] | null> {
  const ran = await runGit(host, dir, args, options);
  return ran?.code === 0 ? ran.stdout.split("\0").filter(Boolean) : null;
}
