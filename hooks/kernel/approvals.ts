/** Claude Code does not report the user's answer to an ask, but a call that then runs was approved. */
import type { Finding } from "./finding.ts";
import type { Hook } from "./hook.ts";
import { storeKey } from "./store.ts";

type CallHook = Hook<"PreToolUse"> | Hook<"PostToolUse"> | Hook<"PostToolUseFailure">;

function askedName({ session, event }: CallHook): string {
  return `${session}/asked/${storeKey(event.tool_use_id ?? "")}`;
}

/** Drops the asks that the user has approved in this session, and notes the others for `noteApprovals`. */
export function withoutApproved(findings: readonly Finding[], hook: Hook<"PreToolUse">): Finding[] {
  const { store } = hook.world;
  const asked: string[] = [];
  const open = findings.filter((found) => {
    if (found.kind !== "ask" || found.approval === undefined) return true;
    const key = storeKey(`${found.rule} ${found.approval}`);
    return !store.get(`${hook.session}/approved/${key}`) && asked.push(key) > 0;
  });
  if (asked.length > 0 && hook.event.tool_use_id) store.put(askedName(hook), asked);
  return open;
}

/** After a call has run: remembers the asks that it was held for as approved. */
export function noteApprovals(hook: Hook<"PostToolUse"> | Hook<"PostToolUseFailure">): void {
  const { store } = hook.world;
  for (const key of store.get<string[]>(askedName(hook)) ?? []) store.put(`${hook.session}/approved/${key}`, true);
}
