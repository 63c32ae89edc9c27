/** Notes what a session may have changed, in one short line for each event. */
import type { Hook } from "../../kernel/hook.ts";

/** An edited file, the end and length of a shell call, or the start of the session. */
export type Touch = { readonly path: string } | { readonly at: number; readonly ms?: number } | {
  readonly began: number;
};

export function touchesLog({ session }: Hook): string {
  return `${session}/workflow/touches`;
}

export function noteTouch(hook: Hook<"PostToolUse" | "PostToolUseFailure">): void {
  const { event: { tool_input: { file_path }, duration_ms }, world } = hook;
  const touch: Touch = typeof file_path === "string" ? { path: file_path } : { at: world.clock.now(), ms: duration_ms };
  world.store.append(touchesLog(hook), touch);
}
