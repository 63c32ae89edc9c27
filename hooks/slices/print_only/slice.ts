import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { on, type Slice } from "../../kernel/slice.ts";

export const printOnly: Slice = {
  name: "print-only",
  summary: "Sends a Bash call that only prints a file to the Read tool",
  optIn: true,
  handlers: [on("PreToolUse", { match: ["Bash"], phase: "check", run: onCommand })],
  rules: async () => [(await import("./guard.ts")).useRead],
};

async function onCommand(hook: Hook<"PreToolUse">): Promise<Findings> {
  const { calls, unseen } = await hook.script();
  const mayPrint = calls.every(({ program }) => /^(cd|cat|head|tail|sed|nl|less|more|bat)$/.test(program));
  if (mayPrint && unseen.length === 0) return (await import("./guard.ts")).onCalls(calls, hook);
}
