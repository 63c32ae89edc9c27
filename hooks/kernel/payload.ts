import { normalize } from "pathe";
import { EDIT_TOOLS, type EventName, EVENTS, isEventName, type Payload, SHELL_TOOLS } from "./events.ts";
import { type Fields, isFields } from "./values.ts";

const PATH_FIELDS = ["cwd", "transcript_path", "agent_transcript_path", "file_path"];

/** The type of each field that handlers read, by `typeof`. */
export const FIELD_TYPES: Readonly<Record<string, readonly string[]>> = {
  string: [
    ...PATH_FIELDS,
    ...["session_id", "prompt_id", "permission_mode", "agent_id", "agent_type", "model", "source", "reason", "prompt"],
    ...["command_name", "command_args", "command_source", "tool_name", "tool_use_id", "error", "message", "trigger"],
    ...["notification_type", "last_assistant_message", "custom_instructions", "from_model", "to_model", "mod_event"],
  ],
  boolean: ["stop_hook_active", "is_interrupt"],
  number: ["duration_ms"],
  object: ["context_window", "tool_input", "background_tasks", "input"],
};

/** Every field that a handler may read. A resident hook's registration must name each one. */
export const PAYLOAD_FIELDS: readonly string[] = [
  "hook_event_name",
  ...Object.values(FIELD_TYPES).flat(),
  "tool_response",
];

/** Parses the text on a hook's stdin. Throws, saying why, when it is no JSON. */
export function parsePayloadText(text: string): unknown {
  if (text.trim() === "") throw new Error("it is empty");
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    throw new Error("it is not JSON");
  }
}

/**
 * Turns a JSON value into the payload of `expected`, or of the event that it names. Unknown fields stay, and an
 * optional field of another type is dropped. Throws, saying why, when the value is no such payload.
 */
export function readPayload(value: unknown, fallbackCwd: () => string, expected?: EventName): Payload {
  if (!isFields(value)) throw new Error("it is not a JSON object");
  if (!(value.hook_event_name ?? value.session_id ?? value.cwd ?? value.tool_name)) {
    throw new Error("it has none of a hook payload's fields");
  }
  const event = value.hook_event_name ?? expected;
  if (expected && event !== expected) throw new Error(`it is for ${JSON.stringify(event)}, not "${expected}"`);
  if (!isEventName(event)) throw new Error(`its hook_event_name, ${JSON.stringify(event)}, is no event served here`);

  const fields: Fields = { ...value, hook_event_name: event };
  for (const [type, names] of Object.entries(FIELD_TYPES)) {
    for (const name of names) if (typeof fields[name] !== type || fields[name] === null) delete fields[name];
  }
  fields.session_id ||= "unknown";
  fields.cwd ||= fallbackCwd();
  for (const name of PATH_FIELDS) if (fields[name]) fields[name] = normalize(fields[name] as string);
  if (EVENTS[event].matchOn === "tool_name") checkToolCall(fields);
  return fields as unknown as Payload;
}

function checkToolCall({ hook_event_name, tool_name, tool_input }: Fields): void {
  if (!tool_name) throw new Error("it has no tool_name");
  if (!isFields(tool_input)) throw new Error("its tool_input is not an object");
  if (hook_event_name !== "PreToolUse") return;
  // A guard that cannot see what a call does must not take it for harmless.
  for (const [tools, field] of [[SHELL_TOOLS, "command"], [EDIT_TOOLS, "file_path"]] as const) {
    if (tools.some((tool) => tool === tool_name) && typeof tool_input[field] !== "string") {
      throw new Error(`its tool_input.${field} is not a string`);
    }
  }
}
