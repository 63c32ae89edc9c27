/** A payload as an `mcp_tool` hook carries it: every field a string, objects as JSON, and an absent one empty. */
import { MAX_PAYLOAD_BYTES } from "../../hooks/kernel/limits.ts";
import { FIELD_TYPES, parsePayloadText } from "../../hooks/kernel/payload.ts";
import { type Fields, parseFields } from "../../hooks/kernel/values.ts";

const AS_JSON = Object.entries(FIELD_TYPES).flatMap(([type, names]) => type === "string" ? [] : names);

/** The payload that a command hook would have had on stdin. Throws, saying why, when a field is not what it should be. */
export function payloadFromWire({ args: _, ...wire }: Fields): Fields {
  const texts = Object.entries(wire).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  if (texts.reduce((sum, [, text]) => sum + text.length, 0) > MAX_PAYLOAD_BYTES) {
    throw new Error(`it is over ${MAX_PAYLOAD_BYTES / 1024 / 1024} MiB`);
  }
  const payload = { ...wire };
  for (const [name, text] of texts) {
    // An empty `agent_type` is how a compaction's SubagentStop is told from a subagent's.
    if (text === "" && !(name === "agent_type" && wire.hook_event_name === "SubagentStop")) delete payload[name];
    else if (AS_JSON.includes(name)) payload[name] = parsePayloadText(text);
    else if (name === "tool_response") payload[name] = parseFields(text) ?? text;
  }
  return payload;
}

/** The arguments that the hook was registered with. */
export function argsFromWire({ args }: Fields): string[] {
  const list = parseFields(`{"list":${typeof args === "string" && args ? args : "[]"}}`)?.list;
  return Array.isArray(list) ? list.map(String) : [];
}
