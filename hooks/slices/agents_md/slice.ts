import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";

const triggers = (): Promise<typeof import("./triggers.ts")> => import("./triggers.ts");

export const agentsMd: Slice = {
  name: "agents-md",
  summary: "Loads AGENTS.md wherever CLAUDE.md would be loaded",
  optIn: true,
  handlers: [
    on("SessionStart", { phase: "answer", run: lazy(triggers, "onSessionStart") }),
    on("SubagentStart", { phase: "answer", run: lazy(triggers, "onSubagentStart") }),
    on("UserPromptSubmit", { phase: "answer", run: lazy(triggers, "onPrompt") }),
    on("PostToolUse", {
      match: ["Read", ...EDIT_TOOLS, "NotebookEdit", ...SHELL_TOOLS],
      phase: "answer",
      run: lazy(triggers, "onToolUse"),
    }),
  ],
  rules: async () => [(await import("./load.ts")).load],
  settings: () => Promise.resolve({ enabledPlugins: { "cc-plugin-agents-md@builtin": false } }),
};
