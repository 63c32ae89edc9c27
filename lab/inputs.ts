/** What the lab's commands take from the user: files by name, and Claude Code from PATH. */
import { resolve } from "pathe";
import type { Cli } from "../hooks/kernel/command.ts";
import { LineError, parseJsonc } from "../hooks/kernel/jsonc.ts";
import type { Fields } from "../hooks/kernel/values.ts";
import { HOOK_WAIT_SECONDS, MAX_INPUT_BYTES } from "./limits.ts";

/** The text of a file that the user named. */
export function readNamed({ world, cwd }: Cli, name: string): string {
  const text = world.files.read(resolve(cwd, name), MAX_INPUT_BYTES);
  if (text !== null) return text;
  const kind = world.files.stat(resolve(cwd, name))?.kind;
  const why = !kind ? "there is no such file" : kind === "file" ? "it is over 8 MiB" : "it is not a file";
  throw new Error(`Cannot read ${name}: ${why}`);
}

/** The object in a JSON file that the user named. Comments are allowed. */
export function readNamedJson(cli: Cli, name: string): Fields {
  try {
    return parseJsonc(readNamed(cli, name)).value;
  } catch (error) {
    throw error instanceof LineError ? new Error(`Cannot read ${name}:${error.line}: ${error.message}`) : error;
  }
}

/** The flag that names a Claude Code other than the one on PATH. */
export const CLAUDE_FLAG = {
  claude: { value: "PATH", doc: "The Claude Code to run (default: claude on PATH)" },
} as const;

/** The path of Claude Code. */
export function findClaude({ world, cwd }: Cli, named: string | undefined): string {
  const path = named ? resolve(cwd, named) : world.files.which("claude");
  if (path && world.files.stat(path)) return path;
  const why = named ? `there is no ${named}` : "it is not on PATH";
  throw new Error(`Cannot run Claude Code: ${why}. Install it with: npm install -g @anthropic-ai/claude-code`);
}

/** The flag that lets a variable into a hook's clean environment. */
export const ENV_FLAG = {
  env: { value: "NAME[=VALUE]", multiple: true, doc: "Give the hooks this variable; they get none of yours otherwise" },
} as const;

/** The variables that `--env` named. One without a value has the user's. */
export function variablesFrom({ host }: Cli, given: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(given.map((entry) => {
    const [name, ...value] = entry.split("=");
    return [name, value.length > 0 ? value.join("=") : host.env(name) ?? ""];
  }));
}

/** The flag that bounds one run of a hook. */
export const TIMEOUT_FLAG = {
  timeout: { value: "SECONDS", doc: `The longest to wait for one run of a hook (default: ${HOOK_WAIT_SECONDS})` },
} as const;
