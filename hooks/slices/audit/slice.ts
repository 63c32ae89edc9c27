import { SHELL_TOOLS } from "../../kernel/events.ts";
import { isObjection } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { on, type Slice } from "../../kernel/slice.ts";
import { write } from "./entry.ts";
import { options } from "./options.ts";

export const audit: Slice = {
  name: "audit",
  summary: "Keeps a redacted log of commands and decisions",
  protects: true,
  options,
  handlers: [
    on("PreToolUse", { match: SHELL_TOOLS, phase: "answer", run: (hook) => log(hook, true) }),
    on("ConfigChange", { phase: "answer", run: (hook) => log(hook, true) }),
    ...(["PreToolUse", "UserPromptSubmit", "Stop", "SubagentStop", "PreCompact"] as const).map((event) =>
      on(event, { phase: "answer", passenger: true, run: (hook) => isShellCall(hook) ? undefined : log(hook, false) })
    ),
  ],
  commands: [{ name: "log", summary: "List past commands and decisions", load: () => import("./command.ts") }],
};

function isShellCall({ event }: Hook): boolean {
  return "tool_name" in event && SHELL_TOOLS.some((tool) => tool === event.tool_name);
}

/** Logs an event that a guard objected to, and with `always` one that passed too. */
function log(hook: Hook, always: boolean): Promise<void> | void {
  const pass = (): void => always ? write(hook, { outcome: "pass" }) : undefined;
  const objected = hook.findings.some(isObjection) || hook.watches.some(({ findings }) => findings?.some(isObjection));
  if (!objected) return pass();
  return import("./decision.ts").then(({ decisionOf }) => {
    const decision = decisionOf(hook);
    return decision ? write(hook, decision) : pass();
  });
}
