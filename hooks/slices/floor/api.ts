/** What other guards share with the floor. Each part loads only when it is used. */
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { lazy } from "../../kernel/slice.ts";
import { inlineCodeOf } from "./file_categories.ts";

/** The paths that an absolute glob matches. */
export const pathsOf = lazy(() => import("./selection.ts"), "expandGlob");

/** Whether a path is throwaway space. */
export const isScratchPath = lazy(() => import("./places.ts"), "isScratch");

/** The calls, each followed by those that its inline code amounts to. */
export async function callsWithInlineCode(listed: readonly Call[], hook: Hook): Promise<Call[]> {
  const calls: Call[] = [];
  for (const call of listed) {
    const source = inlineCodeOf(call);
    calls.push(call, ...source ? await (await import("./inline_code.ts")).callsInCode(call, source, hook) : []);
  }
  return calls;
}
