/** Runs an event's handlers, phase by phase, and makes one answer of their findings. */
import { type Answer, answerOf } from "./answer.ts";
import type { Config } from "./config/config.ts";
import { deadline } from "./deadline.ts";
import { EVENTS, type Payload, SHELL_TOOLS } from "./events.ts";
import { type Finding, listFindings } from "./finding.ts";
import type { Hook, Watch } from "./hook.ts";
import { HANDLER_DEADLINE_MS } from "./limits.ts";
import { undecided } from "./rule.ts";
import type { Scope } from "./scope.ts";
import type { Script } from "./shell/script.ts";
import { type Handler, isGuardHandler, PHASES, type Slice } from "./slice.ts";
import { sessionFolder } from "./store.ts";
import { type Fields, messageOf, textOf } from "./values.ts";
import type { World } from "./world.ts";

export interface Outcome {
  readonly answer: Answer;
  /** What the answer was made from. */
  readonly findings: readonly Finding[];
  /** Each rule that was consulted. */
  readonly watches: readonly Watch[];
}

export interface Choice {
  /** Run only the slices of these names. */
  readonly only?: readonly string[];
  /** Run the background handlers in place of the others. */
  readonly background?: boolean;
}

/** A handler that is on, with the name of its slice. */
export interface Enabled {
  readonly handler: Handler;
  readonly slice: string;
}

/** The handlers that a config switches on. */
export function enabledHandlers(
  slices: readonly Slice[],
  config: Config,
  wanted = (_: Handler): boolean => true,
): Enabled[] {
  return slices.flatMap((slice) =>
    (slice.handlers ?? [])
      .filter((handler) => wanted(handler) && config.isOn(slice.name) && (handler.when?.(config) ?? true))
      .map((handler) => ({ handler, slice: slice.name }))
  );
}

/** Serves one event. A handler that throws or is late costs only its own findings. */
export async function dispatch(payload: Payload, scope: Scope, { only, background }: Choice = {}): Promise<Outcome> {
  const slices = only ? scope.slices.filter(({ name }) => only.includes(name)) : scope.slices;
  const due = enabledHandlers(
    slices,
    scope.config,
    (handler) => fits(handler, payload) && !handler.background === !background,
  );
  const session = sessionFolder(payload.session_id);
  const scripts = new Map<unknown, Promise<Script>>();
  const watches: Watch[] = [];
  let event = payload;
  let findings: Finding[] = [];

  const hookFor = (slice: string): Hook => {
    const current = event;
    const script = (): Promise<Script> => {
      const command = "tool_input" in current ? current.tool_input.command : undefined;
      if (!scripts.has(command)) scripts.set(command, readScript(current, scope.world));
      return scripts.get(command)!;
    };
    return { ...scope, event: current, slice, session, findings, watches, script };
  };

  for (const phase of PHASES) {
    // The last phase sees what will really be answered, since it may log that.
    if (phase === "answer") findings = await settled(findings, hookFor("core"));
    const running: Promise<Finding[]>[] = [];
    for (const { handler, slice } of due.filter(({ handler }) => handler.phase === phase)) {
      const run = runHandler(handler, hookFor(slice));
      running.push(run);
      if (phase !== "normalize" && phase !== "rewrite") continue;
      for (const found of await run) {
        if (found.kind === "rewrite") event = { ...event, tool_input: found.input } as Payload;
      }
    }
    if (running.length === 0) continue;
    const found = (await Promise.all(running)).flat();
    findings = findings.concat(phase === "answer" ? await settled(found, hookFor("core")) : found);
  }
  return { answer: answerOf(payload.hook_event_name, findings), findings, watches };
}

function fits({ event, match }: Handler, payload: Payload): boolean {
  if (event !== payload.hook_event_name) return false;
  if (event === "SubagentStop" && payload.agent_type === "") return false; // A compaction, not a subagent.
  return !match || match.includes((payload as Fields)[EVENTS[event].matchOn ?? ""] as string);
}

/** Most events find nothing that needs settling, and never load that code. */
async function settled(findings: Finding[], hook: Hook): Promise<Finding[]> {
  if (findings.every(({ kind }) => kind === "context" || kind === "notice")) return findings;
  return (await import("./settle.ts")).settle(findings, hook);
}

async function runHandler(handler: Handler, hook: Hook): Promise<Finding[]> {
  const guard = isGuardHandler(handler);
  let cancel: (() => void) | undefined;
  try {
    const result = handler.run(hook);
    if (!(result instanceof Promise)) return listFindings(result);
    const ms = handler.deadlineMs ?? HANDLER_DEADLINE_MS;
    const late = new Promise<Finding[]>((resolve) => {
      cancel = deadline(ms, () => resolve(lateFindings(hook, guard, ms)));
    });
    return listFindings(await Promise.race([result, late]));
  } catch (error) {
    return [undecided(hook.slice, guard, messageOf(error))];
  } finally {
    cancel?.();
  }
}

/** Names the rules that a late handler still waits for, and keeps what its other rules found. */
function lateFindings({ watches, slice }: Hook, guard: boolean, ms: number): Finding[] {
  const own = watches.filter((watch) => watch.slice === slice);
  const waiting = new Set(own.flatMap(({ rule, findings }) => findings ? [] : [rule]));
  const failures = [...waiting.size > 0 ? waiting : [slice]].map((name) =>
    undecided(name, guard, `no answer in ${ms / 1000} s`)
  );
  return [...own.flatMap(({ findings }) => findings ?? []), ...failures];
}

async function readScript(event: Payload, world: World): Promise<Script> {
  if (!("tool_name" in event) || !SHELL_TOOLS.some((tool) => tool === event.tool_name)) {
    return { calls: [], unseen: [] };
  }
  const read = event.tool_name === "Bash"
    ? (await import("./shell/read.ts")).readBash
    : (await import("./shell/powershell.ts")).readPowerShell;
  return read(textOf(event.tool_input.command) ?? "", {
    cwd: event.cwd,
    get home(): string {
      return world.env.places().home;
    },
    env: (name) => world.env.get(name),
    readScript: (path) => world.files.read(path),
  });
}
