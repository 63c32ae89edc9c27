/** A payload of every event, for tests that must hold across all slices. */
import type { EventName } from "../hooks/kernel/events.ts";

/** The events of a whole session, in order, with `text` in each field that carries free text. */
export function wholeSession(project: string, text: string): [EventName, object][] {
  const file_path = `${project}/src/app.ts`;
  const calls = [
    { tool_name: "Bash", tool_input: { command: `echo ${text} && git reset --hard`, description: text } },
    { tool_name: "Bash", tool_input: { command: `${text} git commit -m x && npm install left-padder` } },
    { tool_name: "Read", tool_input: { file_path } },
    { tool_name: "Edit", tool_input: { file_path, old_string: "greeting", new_string: text } },
    { tool_name: "Write", tool_input: { file_path: `${project}/tsconfig.json`, content: text } },
    { tool_name: "Agent", tool_input: { subagent_type: "claudetto:implementer", prompt: text } },
  ].map((call, i) => ({ ...call, tool_use_id: `toolu_${i}` }));
  const agent = { agent_id: "a1", agent_type: "general-purpose" };
  const ofCalls = (fields: object = {}): object[] => calls.map((call) => ({ ...call, ...fields }));
  const payloads: Record<EventName, object[]> = {
    SessionStart: [{ source: "startup" }, { source: "compact" }],
    UserPromptSubmit: [{ prompt: `Deploy it with ${text}` }],
    UserPromptExpansion: [{ command_name: "deploy", command_args: text, prompt: `/deploy ${text}` }],
    PreToolUse: ofCalls(),
    PermissionRequest: ofCalls().slice(0, 1),
    Notification: [{ notification_type: "permission_prompt", message: text }],
    PostToolUse: ofCalls({ tool_response: { stdout: text } }),
    PostToolUseFailure: ofCalls({ error: `Exit code 1\n${text}` }).slice(0, 1),
    SubagentStart: [agent],
    SubagentStop: [{ ...agent, last_assistant_message: text }],
    PreCompact: [{ trigger: "manual", custom_instructions: text }],
    PostCompact: [{ trigger: "manual" }],
    PostModelSwitch: [{ from_model: "claude-opus-5-5", to_model: "claude-haiku-5-5" }],
    ConfigChange: [{ source: "project_settings", file_path: `${project}/.claude/settings.json` }],
    Mod: [{ mod_event: "hello", input: { prompt: text } }],
    Stop: [{ last_assistant_message: `This will take about 3 hours, with ${text}` }],
    StopFailure: [{ error: text }],
    Interrupt: [{ reason: text }],
    SessionEnd: [{ reason: "other" }],
  };
  const order = Object.keys(payloads) as EventName[];
  return order.flatMap((event) => payloads[event].map((fields): [EventName, object] => [event, fields]));
}
