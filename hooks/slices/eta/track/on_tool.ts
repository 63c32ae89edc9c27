/** The hooks of a tool call. They run most often, so they append one line and read no history. */
import type { Hook } from "../../../kernel/hook.ts";
import { type Call, eventsLog, subjectOf, type ToolEvent } from "./events.ts";

type CallHook = Hook<"PermissionRequest" | "PostToolUse" | "PostToolUseFailure">;

function callOf({ event: { tool_name, tool_input, session_id } }: CallHook): Call {
  return { tool: tool_name, subject: subjectOf(tool_input, session_id) };
}

export function toolEvent(hook: Hook<"PostToolUse" | "PostToolUseFailure">): ToolEvent {
  return { kind: "tool", at: hook.world.clock.now(), ms: Number(hook.event.duration_ms) || 0, ...callOf(hook) };
}

export function onToolUse(hook: Hook<"PostToolUse">): void {
  hook.world.store.append(eventsLog(hook), toolEvent(hook));
}

export function onPermissionRequest(hook: Hook<"PermissionRequest">): void {
  hook.world.store.append(eventsLog(hook), { kind: "asked", at: hook.world.clock.now(), ...callOf(hook) });
}
