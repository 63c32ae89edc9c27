/** Starts each hook as its file spells it. The project and the data folder are temporary, so no trace is left. */
import { isAbsolute } from "pathe";
import type { Cli } from "../../hooks/kernel/command.ts";
import { configFrom } from "../../hooks/kernel/config/config.ts";
import { isEventName, subcommandOf } from "../../hooks/kernel/events.ts";
import { code, oneLine } from "../../hooks/kernel/text.ts";
import { type Fields, isFields, messageOf } from "../../hooks/kernel/values.ts";
import { claudettoCall, type Installed } from "../../hooks/slices/setup/installed.ts";
import { stableBinary } from "../../hooks/slices/setup/record.ts";
import { matches } from "../../lab/check/matcher.ts";
import { SAMPLE_FILES, SAMPLE_TRANSCRIPT, samplesFor } from "../../lab/check/samples.ts";
import { type Effect, readRun } from "../../lab/hook/effect.ts";
import { type CommandHook, fillFolders, invokeHook } from "../../lab/hook/invoke.ts";
import type { Exit } from "../../hooks/adapters/process.ts";
import { type Folders, writeFiles } from "../../lab/sandbox/folders.ts";
import { connect, type Connection, fillInput, type ToolResult } from "../resident/client.ts";
import { findServer } from "./resident.ts";
import type { Source, Sources } from "./sources.ts";

export interface Shot {
  readonly event: string;
  readonly matcher?: string;
  readonly type: string;
  readonly ms?: number;
  /** What it answered, in a few words. */
  readonly answer?: string;
  readonly fault?: string;
  /** Why it was not started. */
  readonly skipped?: string;
}

export interface Range extends AsyncDisposable {
  fire(source: Source, installed: Installed): Promise<Shot>;
  /** Runs a command of the settings, such as the status line, on this input. */
  run(source: Source, hook: Fields, input: object): Promise<Exit | string>;
}

const TIMEOUT_MS = 20_000;
/** Only ever text for the guard to read. */
const DANGER = { command: "rm -rf /", rule: { id: "system/recursive-delete", outcome: "deny" } } as const;

export async function openRange(cli: Cli, found: Sources): Promise<Range> {
  const dir = cli.world.files.realPath(Deno.makeTempDirSync({ prefix: "claudetto-doctor-" }).replaceAll("\\", "/"));
  const folders: Required<Folders> = { home: dir, config: dir, project: `${dir}/project` };
  await writeFiles(dir, { [SAMPLE_TRANSCRIPT.path]: SAMPLE_TRANSCRIPT.text });
  await writeFiles(folders.project, SAMPLE_FILES);
  const env = { ...cli.host.environment(), CLAUDETTO_DATA: `${dir}/data`, CLAUDE_PROJECT_DIR: folders.project };
  const place = { cwd: folders.project, env, timeoutMs: TIMEOUT_MS };
  const own = configFrom(cli.slices, { ...cli.config, project: {} });
  const guarding = own.isOn("floor") && own.level(DANGER.rule, "floor") !== "off";
  const connections = new Map<unknown, Promise<Connection>>();

  async function run(source: Source, hook: Fields, input: object): Promise<Exit | string> {
    const variables = { CLAUDE_PROJECT_DIR: cli.project.dir(), CLAUDE_PLUGIN_ROOT: source.root ?? "" };
    const command = fillFolders(String(hook.command).replace(/\$(CLAUDE_PROJECT_DIR)\b/g, "${$1}"), variables);
    const spelt = { ...hook, command } as CommandHook;
    if (!await mayRun(cli, source, claudettoCall(spelt)?.[0] ?? "")) {
      return "this project names its own program, and is not trusted";
    }
    return invokeHook(spelt, JSON.stringify(input), place);
  }

  async function call(hook: Fields, payload: object): Promise<Exit> {
    let started = performance.now();
    const exit = (code: number, text: string): Exit => {
      const ms = performance.now() - started;
      return { code, stdout: code ? "" : text, stderr: code ? text : "", ms, timedOut: false };
    };
    try {
      const server = findServer(cli, found, hook.server);
      if (!server) throw new Error("no plugin that is on starts the resident server");
      if (!connections.has(hook.server)) connections.set(hook.server, connect({ ...place, ...server }));
      const { request } = await connections.get(hook.server)!;
      started = performance.now();
      const input = fillInput(isFields(hook.input) ? hook.input : {}, payload);
      const result = await request("tools/call", { name: hook.tool, arguments: input }) as Partial<ToolResult>;
      return exit(result.content && !result.isError ? 0 : 1, result.content?.[0]?.text ?? JSON.stringify(result));
    } catch (error) {
      return exit(1, messageOf(error));
    }
  }

  async function fire(source: Source, { event, matcher, hook }: Installed): Promise<Shot> {
    const shot = { event, matcher, type: String(hook.type) };
    if (!isEventName(event)) return { ...shot, fault: `${code(event)} is no event that claudetto serves` };
    // Another subcommand is not started, since it might do anything.
    const subcommand = hook.type === "mcp_tool" ? subcommandOf(event) : claudettoCall(hook)?.[1] ?? "";
    if (subcommand !== subcommandOf(event)) {
      return { ...shot, fault: `its subcommand is ${code(subcommand)}, and should be ${code(subcommandOf(event))}` };
    }
    const [{ payload }] = samplesFor({ ...shot, line: 0 }, folders);
    const isGuard = event === "PreToolUse" && matches(matcher, "Bash") &&
      !claudettoCall(hook)?.includes("--background");
    if (isGuard) payload.tool_input = { command: DANGER.command };
    const exit = hook.type === "mcp_tool" ? await call(hook, payload) : await run(source, hook, payload);
    if (typeof exit === "string") return { ...shot, skipped: exit };

    const { effect, problems } = readRun(exit, event, hook);
    const slipped = isGuard && guarding && !effect.reason?.includes(DANGER.rule.id);
    const fault = exitFault(exit) ??
      problems.find(({ severity }) => severity === "error")?.message.replace(/\.$/, "") ??
      (slipped ? `it let ${code(DANGER.command)} through` : undefined);
    return { ...shot, ms: Math.round(exit.ms), answer: answerOf(effect, isGuard), fault };
  }

  return {
    fire,
    run,
    async [Symbol.asyncDispose](): Promise<void> {
      for (const connection of connections.values()) {
        await connection.then((open) => open[Symbol.asyncDispose](), () => {});
      }
      await Deno.remove(dir, { recursive: true });
    },
  };
}

export function exitFault({ code, stderr, timedOut }: Exit): string | undefined {
  if (timedOut) return `no answer in ${TIMEOUT_MS / 1000} s`;
  if (code !== 0) return oneLine(stderr, 400).replace(/\.$/, "") || `it exits ${code}`;
}

/** A cloned project's settings can name any program. One that is missing is safe to try, and so to report. */
async function mayRun({ world, config }: Cli, { place }: Source, program: string): Promise<boolean> {
  if (place === "user" || place === "plugin" || program === "claudetto" || program === stableBinary(world)) return true;
  const literal = isAbsolute(program) && !/[$*?[{]/.test(program);
  if (literal && [Deno.execPath(), stableBinary(world)].includes(world.files.realPath(program))) return true;
  return (literal && !world.files.stat(program)) || await config.trusted();
}

function answerOf({ verdict, context, notice }: Effect, isGuard: boolean): string {
  if (verdict) return isGuard ? `${verdict} for ${code(DANGER.command)}` : verdict;
  return [context && "context", notice && "a notice"].filter(Boolean).join(" and ") || "nothing to say";
}
