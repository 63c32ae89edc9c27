/** Each hook event with all default slices on, in a small repository. */
import assert from "node:assert/strict";
import { EVENT_NAMES, type EventName } from "../../../hooks/kernel/events.ts";
import { HARMLESS, hookEvent, PARSE, type Suite } from "../suite.ts";

const suite: Suite = async (bench) => {
  const ground = await bench.ground("repo");
  const configured = await bench.ground("repo");
  configured.write({ "~/.claude/claudetto.jsonc": '// Mine.\n{ "rules": { "repostate/unreleased": "deny" } }\n' });
  const file_path = `${ground.project}/src/app.ts`;
  const bash = { tool_name: "Bash", tool_input: { command: HARMLESS }, tool_use_id: "toolu_1" };
  const edit = {
    tool_name: "Edit",
    tool_input: { file_path, old_string: '"hi"', new_string: '"hello"' },
    tool_use_id: "toolu_2",
  };
  const read = { tool_name: "Read", tool_input: { file_path: `${ground.project}/README.md` }, tool_use_id: "toolu_3" };
  const glob = { tool_name: "Glob", tool_input: { pattern: "**/*.ts" }, tool_use_id: "toolu_4" };
  const agent = { agent_id: "a1", agent_type: "general-purpose" };
  const check = (stdout: string, code: number): void => assert.deepEqual([stdout, code], ["", 0]);
  const others: Partial<Record<EventName, object>> = {
    SessionStart: { source: "startup" },
    UserPromptSubmit: { prompt: "Add a farewell beside the greeting." },
    PermissionRequest: bash,
    PostToolUseFailure: { ...bash, error: "Exit code 1", is_interrupt: false },
    Stop: { stop_hook_active: false, last_assistant_message: "Added the farewell.", model: "claude-opus-5-6" },
    SubagentStart: agent,
    SubagentStop: { ...agent, last_assistant_message: "One greeting, in src/app.ts." },
    PreCompact: { trigger: "auto" },
    ConfigChange: { source: "project_settings", file_path: `${ground.project}/.claude/settings.json` },
  };
  return [
    hookEvent("nothing to do (PreToolUse Glob)", ground, "PreToolUse", glob, { target: 1.2, check }),
    hookEvent("harmless Bash call", ground, "PreToolUse", bash, { against: PARSE, target: 1.1, check }),
    hookEvent("harmless Bash call, with a config", configured, "PreToolUse", bash, { against: PARSE, check }),
    hookEvent("PreToolUse Edit", ground, "PreToolUse", edit, { check }),
    hookEvent("PreToolUse Read", ground, "PreToolUse", read),
    hookEvent("PostToolUse Bash", ground, "PostToolUse", bash, { target: 1.25, check }),
    hookEvent("PostToolUse Edit, no formatter", ground, "PostToolUse", edit, { target: 1.3, check }),
    ...EVENT_NAMES.filter((event) => event !== "PreToolUse" && event !== "PostToolUse")
      .map((event) => hookEvent(event, ground, event, others[event])),
  ];
};
export default suite;
