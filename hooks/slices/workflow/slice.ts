import type { Config } from "../../kernel/config/config.ts";
import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { mayShip } from "./may_ship.ts";
import { options } from "./options.ts";
import { STRICT } from "./strict.ts";
import { noteTouch } from "./touches.ts";

const denyRules = () => import("./deny_rules.ts");
const subagent = () => import("./subagent.ts");
const isStrict = (config: Config): boolean => config.level(STRICT, "workflow") !== "off";
/** Longer than the longest fetch that the config allows. */
const START_DEADLINE_MS = 25_000;

export const workflow: Slice = {
  name: "workflow",
  summary: "Holds the agent to the team's quality loop",
  options,
  handlers: [
    on("SessionStart", {
      phase: "answer",
      deadlineMs: START_DEADLINE_MS,
      run: lazy(() => import("./session_start.ts"), "onSessionStart"),
    }),
    on("SessionStart", { phase: "observe", when: isStrict, run: lazy(denyRules, "onSessionStart") }),
    on("PreToolUse", { match: SHELL_TOOLS, phase: "check", run: onCommand }),
    on("PostToolUse", { match: [...EDIT_TOOLS, ...SHELL_TOOLS], phase: "observe", run: noteTouch }),
    on("PostToolUseFailure", { match: SHELL_TOOLS, phase: "observe", run: noteTouch }),
    on("Stop", { phase: "check", run: lazy(() => import("./stop.ts"), "onStop") }),
    on("SubagentStop", { phase: "check", run: lazy(subagent, "onSubagentStop") }),
    on("PreCompact", { phase: "check", run: lazy(() => import("./compaction.ts"), "onPreCompact") }),
    on("ConfigChange", {
      match: ["user_settings", "project_settings", "local_settings"],
      phase: "check",
      when: isStrict,
      run: lazy(denyRules, "onConfigChange"),
    }),
  ],
  rules: async () => (await import("./rules.ts")).RULES,
  commands: [{
    name: "workflow",
    summary: "Start, show or migrate the state file",
    load: () => import("./command.ts"),
  }],
  settings: async ({ config }) => config.values(options).askModel ? (await subagent()).PROMPT_HOOK : {},
  segments: [{ name: "workflow", row: 3, place: 70, render: lazy(() => import("./segment.ts"), "phaseSegment") }],
};

async function onCommand(hook: Hook<"PreToolUse">): Promise<Findings> {
  const calls = (await hook.script()).calls.filter(mayShip);
  if (calls.length > 0) return (await import("./ship_gate.ts")).onCalls(calls, hook);
}
