/**
 * Plays a scenario through real Claude Code against the mock API: no key, no cost, no trace in the user's setup.
 *
 * @example
 * await using sandbox = await createSandbox();
 * const run = await runScenario({
 *   settings: { hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "echo no >&2; exit 2" }] }] } },
 *   allow: ["Bash"],
 *   turns: [{ tool_use: { name: "Bash", input: { command: "touch $CWD/marker" } } }, { text: "Done." }],
 * }, { claude: await claudeCode(), ...sandbox });
 * assert.equal(run.calls[0].denied, true);
 * assert.equal(run.hooks[0].exitCode, 2);
 * assert.match(run.modelSaw, /hook error.*no/);
 * // The same session again: runScenario({ prompt: "/compact", args: ["--continue"], turns: [] }, the same options)
 *
 * For the terminal UI, start `startMockApi(turns)` alone, and give the client `mockClientEnv(sandbox, mock.url)`.
 *
 * @module
 */
import { resolve } from "pathe";
import { type Exit, runProcess } from "../../hooks/adapters/process.ts";
import { type Folders, mockClientEnv, writeFiles } from "./folders.ts";
import { type ModelRequest, startMockApi, type Turn } from "./mock_api.ts";
import { type Happening, type HookRun, parseStream, type StreamLine, timelineOf, type ToolCall } from "./stream.ts";

export { createSandbox, mockClientEnv } from "./folders.ts";
export { startMockApi } from "./mock_api.ts";

/** What the user types, what the model answers, and the setup around them. */
export interface Scenario {
  prompt?: string;
  /** `$CWD` in any of their strings stands for the project's folder. */
  turns: Turn[];
  /** Files to write into the project first. */
  files?: Record<string, string>;
  /** Settings, or the path of a settings file. They add to those in the HOME and the project. */
  settings?: Record<string, unknown> | string;
  plugin_dirs?: string[];
  /**
   * Permission rules, such as `Write` or `Bash(touch *)`. Hooks see every call, but one that needs permission runs only
   * if it is allowed here, so that a guard's failure does not run the command that it should have stopped.
   */
  allow?: string[];
  /** More arguments for Claude Code. */
  args?: string[];
  env?: Record<string, string>;
  timeout_ms?: number;
}

/** What happened on both sides of Claude Code. */
export interface Run extends Exit {
  sessionId: string;
  /** Hooks, calls, replies and notices, in order. The stream leaves out SessionEnd hooks. */
  timeline: Happening[];
  hooks: HookRun[];
  calls: ToolCall[];
  /** What the user was shown, such as "Stop says: …". */
  notices: string[];
  requests: ModelRequest[];
  /** The text of the messages of all requests, for one `assert.match`. */
  modelSaw: string;
  /** The last reply, or the client's error. */
  result: string;
  /** Turns that the client never asked for. */
  unplayed: Turn[];
  lines: StreamLine[];
}

export const DEFAULT_PROMPT = "Go ahead.";
const DEFAULT_TIMEOUT_MS = 120_000;

/** Runs `claude -p` once in the given folders. Run it again with `--continue` in `args` to resume the session. */
export async function runScenario(scenario: Scenario, options: Folders & { claude: string }): Promise<Run> {
  await writeFiles(options.project, scenario.files ?? {});
  const mock = startMockApi(inProject(scenario.turns, options.project));
  const exit = await runProcess({
    program: options.claude,
    args: ["--print", "--output-format", "stream-json", "--verbose", "--include-hook-events", ...setupArgs(scenario)],
    cwd: options.project,
    env: { ...mockClientEnv(options, mock.url), ...scenario.env },
    stdin: scenario.prompt ?? DEFAULT_PROMPT,
    timeoutMs: scenario.timeout_ms ?? DEFAULT_TIMEOUT_MS,
  }).finally(mock.close);

  const lines = parseStream(exit.stdout);
  const timeline = timelineOf(lines);
  return {
    ...exit,
    sessionId: lines.findLast((line) => line.session_id)?.session_id ?? "",
    timeline,
    hooks: timeline.filter((entry) => entry.kind === "hook"),
    calls: timeline.filter((entry) => entry.kind === "call"),
    notices: timeline.flatMap((entry) => entry.kind === "notice" ? [entry.text] : []),
    requests: mock.requests,
    modelSaw: mock.requests.map((request) => request.text).join("\n"),
    result: lines.findLast((line) => line.type === "result")?.result ?? "",
    unplayed: mock.unplayed,
    lines,
  };
}

/** The turns, with the project's folder in place of `$CWD`. */
export function inProject(turns: Turn[], project: string): Turn[] {
  const fill = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? value.replaceAll("$CWD", () => project) : value;
  return JSON.parse(JSON.stringify(turns), fill);
}

/** The arguments that set Claude Code up for a scenario. */
export function setupArgs(scenario: Scenario): string[] {
  const { allow = [], args = [] } = scenario;
  // The default mode may ask a classifier model, which the mock cannot play.
  const mode = args.some((arg) => arg.startsWith("--permission-mode")) ? [] : ["--permission-mode", "manual"];
  return [...mode, ...loadArgs(scenario), ...allow.map((rule) => `--allowedTools=${rule}`), ...args];
}

/** The arguments that load a scenario's settings and plugins. */
export function loadArgs({ settings, plugin_dirs = [] }: Scenario): string[] {
  return [
    ...settings ? ["--settings", typeof settings === "string" ? resolve(settings) : JSON.stringify(settings)] : [],
    ...plugin_dirs.flatMap((dir) => ["--plugin-dir", resolve(dir)]),
  ];
}
