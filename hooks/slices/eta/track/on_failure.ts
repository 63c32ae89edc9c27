import { SHELL_TOOLS } from "../../../kernel/events.ts";
import type { Findings } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { judge } from "../../../kernel/rule.ts";
import { textOf } from "../../../kernel/values.ts";
import { repeatedError } from "../rules.ts";
import { eventsLog, type TurnEvent } from "./events.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { loopsIn } from "./loops.ts";
import { toolEvent } from "./on_tool.ts";

export async function onToolFailure(hook: Hook<"PostToolUseFailure">): Promise<Findings> {
  const { event, world: { store } } = hook;
  const isCommand = SHELL_TOOLS.some((tool) => tool === event.tool_name) && !event.is_interrupt;
  const print = isCommand ? fingerprintOf(textOf(event.error) ?? "") : null;
  const call = event.tool_use_id;
  store.append(eventsLog(hook), { ...toolEvent(hook), failed: true, ...print, call });
  if (!print) return;
  // Counting only up to this call's own line makes exactly one of several parallel failures the third.
  const events = store.records<TurnEvent & { call?: string }>(eventsLog(hook)).records;
  const soFar = events.slice(0, events.findLastIndex((other) => other.call === call) + 1);
  const loop = loopsIn(soFar).find(({ fingerprint }) => fingerprint === print.fingerprint);
  return loop && await judge([repeatedError], loop, hook);
}
