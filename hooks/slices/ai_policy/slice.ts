import { SHELL_TOOLS } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { on, type Slice } from "../../kernel/slice.ts";

export const aiPolicy: Slice = {
  name: "ai-policy",
  summary: "Asks before the first call that reaches someone else's repository with an AI policy",
  optIn: true,
  // Time for two rounds of `gh` calls: who the user is, then the repository's files.
  handlers: [
    on("PreToolUse", { match: [...SHELL_TOOLS, "WebFetch"], phase: "check", deadlineMs: 12_000, run: onCall }),
  ],
  rules: async () => [(await import("./guard.ts")).foreignPolicy],
  needs: [{ program: "gh", install: "brew install gh" }],
};

async function onCall(hook: Hook<"PreToolUse">): Promise<Findings> {
  const calls = (await hook.script()).calls.filter(({ program }) => /^(gh|git|curl|wget)$/.test(program));
  if (calls.length > 0 || hook.event.tool_name === "WebFetch") return (await import("./guard.ts")).onCalls(calls, hook);
}
