/** The tool calls in Claude Code's transcripts, as the payloads that their hooks were given. */
import { basename } from "pathe";
import { allLines } from "../../hooks/adapters/lines.ts";
import { blocksOf } from "../../hooks/adapters/transcript_lines.ts";
import type { Payload } from "../../hooks/kernel/events.ts";
import { readPayload } from "../../hooks/kernel/payload.ts";
import { type Fields, parseFields, textOf } from "../../hooks/kernel/values.ts";

/** A call that was made once. */
export interface PastCall {
  payload: Payload<"PreToolUse">;
  /** ISO 8601, or empty. */
  time: string;
  /** Where the session began. */
  project: string;
}

/** The calls of one transcript, in order. Null stands for a line or a call that could not be read. */
export function* callsIn(transcript: string): Generator<PastCall | null> {
  let project: string | undefined;
  let mode = "default";
  for (const text of allLines(transcript)) {
    // Most of a transcript's bytes are results, which need no parsing.
    if (project && text !== "" && !text.includes('"tool_use"') && !text.includes('"permissionMode"')) continue;
    const line = parseFields(text);
    if (!line) {
      yield null;
      continue;
    }
    project ??= textOf(line.cwd);
    mode = textOf(line.permissionMode) ?? mode;
    for (const block of blocksOf(line, "tool_use")) yield pastCall(line, block, transcript, mode, project);
  }
}

function pastCall(line: Fields, block: Fields, transcript: string, mode: string, project?: string): PastCall | null {
  if (!project) return null;
  const fields = {
    session_id: line.sessionId ?? basename(transcript, ".jsonl"),
    transcript_path: transcript,
    cwd: line.cwd,
    permission_mode: mode,
    agent_id: line.agentId,
    tool_name: block.name,
    tool_input: block.input,
    tool_use_id: block.id,
  };
  try {
    const payload = readPayload(fields, () => project, "PreToolUse") as PastCall["payload"];
    return { payload, time: textOf(line.timestamp) ?? "", project };
  } catch {
    return null;
  }
}
