import { noteApprovals } from "../../kernel/approvals.ts";
import type { Config } from "../../kernel/config/config.ts";
import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";

const ASKED_TOOLS = [...EDIT_TOOLS, ...SHELL_TOOLS];
const health = () => import("./health.ts");

export const core: Slice = {
  name: "core",
  summary: "Reports a broken config or data folder, and remembers approvals",
  essential: true,
  handlers: [
    on("SessionStart", { phase: "observe", run: lazy(health, "onSessionStart") }),
    // A config can break in the middle of a session.
    ...(["UserPromptSubmit", "PreToolUse", "Stop"] as const).map((event) =>
      on(event, {
        phase: "observe",
        when: ({ problems }: Config) => problems.length > 0,
        passenger: true,
        run: lazy(health, "configProblems"),
      })
    ),
    on("PostToolUse", { match: ASKED_TOOLS, phase: "observe", run: noteApprovals }),
    on("PostToolUseFailure", { match: SHELL_TOOLS, phase: "observe", run: noteApprovals }),
    on("SessionEnd", { phase: "observe", run: lazy(health, "onSessionEnd") }),
  ],
};
