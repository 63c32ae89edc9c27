/** Checks every hook of one file. */
import { basename, dirname, join } from "pathe";
import { statOf } from "../../hooks/adapters/disk.ts";
import type { Cli } from "../../hooks/kernel/command.ts";
import { contractOf } from "../hook/contract.ts";
import { type CommandHook, hookEnv } from "../hook/invoke.ts";
import { type Problem, warning } from "../hook/problem.ts";
import { filesNamedBy, Stage } from "../hook/stage.ts";
import { readNamed } from "../inputs.ts";
import { commitAll, createSandbox, type Folders, writeFiles } from "../sandbox/folders.ts";
import { type Declaration, type LineProblem, readDeclarations } from "./declarations.ts";
import { matches } from "./matcher.ts";
import { SAMPLE_FILES, SAMPLE_TRANSCRIPT } from "./samples.ts";
import { type Trial, tryHook } from "./trial.ts";

/** What the check found in one file. */
export interface FileCheck {
  file: string;
  /** A hook that is no command, or that does not load, has no `runs`. */
  hooks: (Declaration & Partial<Omit<Trial, "problems">>)[];
  problems: (LineProblem & { sample?: string })[];
  /** The milliseconds that the hooks add to one call of each common tool. */
  addedMs: Record<string, number>;
}

export interface CheckOptions {
  waitSeconds: number;
  env: Record<string, string>;
}

const COMMON_TOOLS = ["Bash", "Edit", "Write", "Read"];

/** The plugin folder or the project that a file of hooks belongs to. */
export function ownerOf(file: string): { root: string; isPlugin: boolean } {
  const isNested = [".claude", ".claude-plugin", "hooks"].includes(basename(dirname(file)));
  const root = isNested ? dirname(dirname(file)) : dirname(file);
  const isPlugin = ["hooks.json", "plugin.json"].includes(basename(file)) ||
    basename(dirname(file)) === "hooks" && statOf(join(root, ".claude-plugin")) !== null;
  return { root, isPlugin };
}

/** Reads the file at an absolute path, and runs its command hooks in a temp project and HOME. */
export async function checkFile(cli: Cli, file: string, options: CheckOptions): Promise<FileCheck> {
  const { root, isPlugin } = ownerOf(file);
  const declared = readDeclarations(readNamed(cli, file), isPlugin);
  const check: FileCheck = { file, hooks: [], problems: declared.problems, addedMs: {} };
  // A command that leaves $CLAUDE_PROJECT_DIR unquoted breaks where the path has a space, and must break here too.
  const sandbox = await createSandbox(
    /\s/.test(root) ? await Deno.makeTempDir({ prefix: "claudetto lab-" }) : undefined,
  );
  try {
    const folders = { ...sandbox, config: join(sandbox.home, ".claude") };
    const stage = new Stage(cli, root, folders);
    // A plugin's own files are not in the project of whoever installs it.
    if (!isPlugin || dirname(file) === root) stage.addScripts(declared.hooks.flatMap(({ hook }) => hook ?? []));
    if (basename(dirname(file)) === ".claude") await stage.addProject();
    if (stage.isPartial) {
      check.problems.push({ ...warning("partial-copy", "The project is too large to copy whole."), line: 1 });
    }
    await addSamples(folders);

    const env = { ...hookEnv(folders, isPlugin ? root : undefined), ...declared.env, ...options.env };
    for (const [index, one] of declared.hooks.entries()) {
      cli.terminal.progress(`Running hook ${index + 1} of ${declared.hooks.length} (${one.event})`);
      const { problems = [], ...trial } = one.hook ? await tryHook(one, one.hook, { ...options, folders, env }) : {};
      check.hooks.push({ ...one, ...trial });
      check.problems.push(
        ...problems.map((problem) => ({ ...withCause(problem, cli, one.hook!, root), line: one.line })),
      );
    }
  } finally {
    await sandbox[Symbol.asyncDispose]();
  }
  check.problems.sort((a, b) => a.line - b.line);
  check.addedMs = Object.fromEntries(COMMON_TOOLS.map((tool) => [tool, addedMs(check.hooks, tool)]));
  return check;
}

/** The shell says "not found" of a script that is there, when its `#!` line or its path is at fault. */
function withCause<T extends Problem>(problem: T, cli: Cli, hook: CommandHook, root: string): T {
  if (problem.code !== "missing-command") return problem;
  const scripts = filesNamedBy(cli, hook, root).map(({ path }) => cli.world.files.read(path) ?? "");
  const cause = scripts.some((text) => /^#!.*\r\n/.test(text))
    ? " Its script has CRLF line endings: save it with LF."
    : /\s/.test(root) && !hook.args && /(?<!")\$\{?CLAUDE_/.test(hook.command)
    ? " The folder's path has a space, so a variable that holds it needs double quotes."
    : "";
  return { ...problem, message: problem.message + cause };
}

async function addSamples(folders: Required<Folders>): Promise<void> {
  const absent = Object.entries(SAMPLE_FILES).filter(([name]) => !statOf(join(folders.project, name)));
  await writeFiles(folders.project, Object.fromEntries(absent));
  await writeFiles(folders.config, { [SAMPLE_TRANSCRIPT.path]: SAMPLE_TRANSCRIPT.text });
  await commitAll(folders);
}

/** The hooks of one event run at once, so the slowest of each event counts. */
function addedMs(hooks: FileCheck["hooks"], tool: string): number {
  const slowest = (event: string): number =>
    Math.max(
      0,
      ...hooks
        .filter(({ hook }) => !hook?.async && !hook?.asyncRewake && !hook?.if)
        .filter((one) => one.event === event && (!contractOf(event)?.matches || matches(one.matcher, tool)))
        .map(({ ms }) => ms ?? 0),
    );
  return slowest("PreToolUse") + slowest("PostToolUse") + slowest("PostToolBatch");
}
