import type { Hook } from "../../kernel/hook.ts";
import { storeKey } from "../../kernel/store.ts";

export type CallHook = Hook<"PreToolUse"> | Hook<"PostToolUse"> | Hook<"PostToolUseFailure">;

/** Where the store keeps what a tool call is about to make. */
export function pendingName({ session, event }: CallHook): string {
  return `${session}/making/${storeKey(event.tool_use_id ?? "")}`;
}
