import type { Reply, TranscriptPort } from "../kernel/ports/transcript.ts";
import { type Fields, isFields, parseFields, textOf } from "../kernel/values.ts";
import { linesBackward, linesFrom } from "./lines.ts";
import { isSubagents, objectsIn, textIn } from "./transcript_lines.ts";

/** How far back a response is looked for. Only tool results lie after the newest one. */
const LOOK_BACK_BYTES = 16 * 1024 * 1024;
const CONTEXT_FIELDS = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];

export default function transcriptPort(): TranscriptPort {
  return {
    lastReply: (path, endsWith) => Promise.resolve(lastReply(path, endsWith)),
    lastWords: (path, maxChars) => Promise.resolve(lastWords(path, maxChars)),
    countReplies: (path) => Promise.resolve(countReplies(path)),
  };
}

function assistantLine(text: string): (Fields & { message: Fields }) | null {
  const line = text.includes('"assistant"') ? parseFields(text) : null;
  return line?.type === "assistant" && isFields(line.message) ? { ...line, message: line.message } : null;
}

function countReplies(path: string): number {
  const ids = new Set<unknown>();
  for (const { text } of linesFrom(path)) ids.add(assistantLine(text)?.message.id);
  ids.delete(undefined);
  return ids.size;
}

function lastWords(path: string, maxChars: number): { text: string; callsTool: boolean } | null {
  for (const text of linesBackward(path, LOOK_BACK_BYTES)) {
    const message = assistantLine(text)?.message;
    if (!message) continue;
    const callsTool = objectsIn(message.content).at(-1)?.type === "tool_use";
    return { text: textIn(message.content).trim().slice(0, maxChars), callsTool };
  }
  return null;
}

function lastReply(path: string, endsWith = ""): Reply | null {
  const ofSubagent = isSubagents(path);
  for (const text of linesBackward(path, LOOK_BACK_BYTES)) {
    const line = assistantLine(text);
    if (!line || (line.isSidechain && !ofSubagent)) continue;
    const served = textOf(line.message.model);
    // The client writes its own errors and interruptions as messages of the model "<synthetic>".
    if (!served || served.startsWith("<")) continue;
    const usage = isFields(line.message.usage) ? line.message.usage : {};
    return {
      served,
      requested: textOf(line.requestedModel) ?? null,
      contextTokens: CONTEXT_FIELDS.reduce((sum, field) => sum + (Number(usage[field]) || 0), 0),
      current: endsAlike(textIn(line.message.content).trim(), endsWith.trim()),
    };
  }
  return null;
}

/** A response has a line for each of its blocks, so a line may hold only the end of the text. */
function endsAlike(line: string, wanted: string): boolean {
  return line.endsWith(wanted) || (line !== "" && wanted.endsWith(line));
}
