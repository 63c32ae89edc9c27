/** The events that end a turn, and a subagent's start. */
import { type Findings, isObjection } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { judge, type Rule } from "../../../kernel/rule.ts";
import { oneLine } from "../../../kernel/text.ts";
import { repairLoop, timeClaim } from "../rules.ts";
import type { Category, StopReason } from "../turn.ts";
import { eventsLog } from "./events.ts";
import { closeTurn, openTurn, saveModel } from "./lifecycle.ts";
import { type Loop, loopsIn } from "./loops.ts";
import { eventsIn, type OpenTurn, openTurnIn, startIn } from "./open_turn.ts";

const STOP_RULES: readonly Rule<{ category?: Category; loops: Loop[] }, "Stop">[] = [repairLoop, timeClaim];

const REASONS = {
  Stop: "stop",
  SubagentStop: "subagent_stop",
  StopFailure: "stop_failure",
  Interrupt: "interrupt",
} as const satisfies Record<string, StopReason>;

function turnOf(hook: Hook): OpenTurn | undefined {
  return openTurnIn(hook.world.store, hook.session, eventsLog(hook));
}

/** A reply that no prompt asked for, such as one to a background task's report, is checked too. */
export async function checkStop(hook: Hook<"Stop">): Promise<Findings> {
  if (hook.event.stop_hook_active) return;
  const events = eventsIn(hook.world.store, eventsLog(hook));
  if (events.some(({ kind }) => kind === "blocked")) return;
  const category = startIn(events)?.opening.category;
  return await judge(STOP_RULES, { category, loops: category ? loopsIn(events) : [] }, hook);
}

/** Runs in the last phase, since a stop that any slice blocks does not end the turn. */
export async function onTurnEnd(hook: Hook<keyof typeof REASONS>): Promise<void> {
  const { event, world } = hook;
  if (!event.agent_id) saveModel(hook, event.model);
  const turn = turnOf(hook);
  if (!turn) return;
  if (hook.findings.some(isObjection)) {
    return world.store.append(turn.log, { kind: "blocked", at: world.clock.now() });
  }
  // A refusal interrupts the turn, and shows that a person was looking at the question.
  if ("reason" in event && event.reason === "permission_denied") {
    turn.events.push({ kind: "waiting", at: world.clock.now() });
  }
  await closeTurn(hook, turn, REASONS[event.hook_event_name]);
}

export async function onSubagentStart(hook: Hook<"SubagentStart">): Promise<void> {
  const { agent_id, agent_type } = hook.event;
  if (!agent_id || turnOf(hook)) return;
  await openTurn(hook, {
    agent_type: oneLine(agent_type || "unknown", 80),
    category: "other",
    summary: "",
    prompt_chars: 0,
    features: { signs: [], words: [], openings: [] },
    model: null,
    estimate: null,
  });
}
