/** Rejections and read results in a transcript, as the tested Claude Code writes them. */
import { resolve } from "pathe";
import { EDIT_TOOLS } from "../kernel/events.ts";
import { MAX_FILE_BYTES } from "../kernel/limits.ts";
import { clip, lineCount } from "../kernel/text.ts";
import { type Fields, isFields, parseFields, textOf } from "../kernel/values.ts";
import { callDigest } from "../slices/reads/digest.ts";
import { LOOK_BACK_BYTES, MAX_QUOTED_CHARS } from "../slices/reads/limits.ts";
import type { Conversation, News, Range, Rejection } from "../slices/reads/ports.ts";
import { readText } from "./disk.ts";
import { linesBackward, linesFrom } from "./lines.ts";
import { blocksOf } from "./transcript_lines.ts";

export default function conversationPort(): Conversation {
  return {
    news: (transcript, offset) => Promise.resolve(news(transcript, offset)),
    linesInContext: (transcript, ids) => Promise.resolve(linesInContext(transcript, ids)),
    lineCount(path): Promise<number | null> {
      const text = readText(path, MAX_FILE_BYTES);
      return Promise.resolve(text === null ? null : lineCount(text));
    },
  };
}

function fieldOf(value: unknown, name: string): unknown {
  return isFields(value) ? value[name] : undefined;
}

function fileOf({ input }: Fields, line: Fields): string | null {
  const path = textOf(fieldOf(input, "file_path"));
  return path ? resolve(textOf(line.cwd) ?? "/", path) : null;
}

/** Esc during a run has the same kind, and so may a refusal that no person saw. */
function isRejection(line: Fields): boolean {
  if (line.toolDenialKind !== "user-rejected" || line.toolCallEnded) return false;
  return line.toolDenialByPerson === true || fieldOf(line.permissionDecision, "source") === "user_reject";
}

function isWakeUp(line: Fields): boolean {
  return fieldOf(line.origin, "kind") === "task-notification";
}

/** A line of unknown origin counts as the user's, which at worst lets the dialog open again. */
function isUsersWord(line: Fields): boolean {
  if (line.type === "attachment") return fieldOf(line.attachment, "type") === "queued_command";
  if (line.type !== "user" || line.isMeta || line.isCompactSummary || line.rowSource === "harness") return false;
  if (blocksOf(line, "tool_result").length === 0) return !isWakeUp(line);
  return ["answers", "plan"].some((name) => fieldOf(line.toolUseResult, name) !== undefined);
}

function news(transcript: string, from: number): News {
  const refusals: { id: string; said: string | null; end: number }[] = [];
  const lastRead = new Map<string | null, number>();
  let [offset, spokeAt] = [from, 0];
  let prompt: string | null = null;
  for (const { text, end } of linesFrom(transcript, from)) {
    offset = end;
    const line = parseFields(text) ?? {};
    for (const call of blocksOf(line, "tool_use")) if (call.name === "Read") lastRead.set(fileOf(call, line), end);
    if (isUsersWord(line)) spokeAt = end;
    if (isRejection(line) || isWakeUp(line)) prompt = textOf(line.promptId) ?? null;
    if (!isRejection(line)) continue;
    const said = textOf(line.userFeedback);
    const id = String(blocksOf(line, "tool_result")[0]?.tool_use_id);
    refusals.push({ id, said: said ? clip(said, MAX_QUOTED_CHARS) : null, end });
  }
  const calls = callsById(transcript, refusals.map(({ id }) => id));
  const rejections = refusals.flatMap(({ id, said, end }): Rejection[] => {
    const found = calls.get(id);
    if (!found || !isFields(found.call.input)) return [];
    const tool = String(found.call.name);
    const file = EDIT_TOOLS.some((name) => name === tool) ? fileOf(found.call, found.line) : null;
    const unread = (lastRead.get(file) ?? 0) < end ? file : null;
    return [{ id, tool, digest: callDigest(tool, found.call.input), said, unread, lifted: spokeAt > end }];
  });
  return { offset, rejections, spoke: spokeAt > 0, prompt };
}

function callsById(transcript: string, ids: readonly string[]): Map<unknown, { call: Fields; line: Fields }> {
  const calls = new Map<unknown, { call: Fields; line: Fields }>();
  for (const text of ids.length > 0 ? linesBackward(transcript, LOOK_BACK_BYTES) : []) {
    const line = text.includes('"tool_use"') && parseFields(text) || {};
    for (const call of blocksOf(line, "tool_use")) {
      if (ids.includes(call.id as string)) calls.set(call.id, { call, line });
    }
    if (calls.size === ids.length) break;
  }
  return calls;
}

/** Each line names its parent. A rewind leaves the dropped lines in the file but off that chain. */
function linesInContext(transcript: string, ids: readonly string[]): Range[] {
  const results = new Map<unknown, Range | null>();
  const responseOf = new Map<unknown, unknown>();
  const onChain = new Set<unknown>();
  let parent: unknown;
  for (const text of linesBackward(transcript, LOOK_BACK_BYTES)) {
    const line = parseFields(text);
    if (!line?.uuid) continue;
    if (textOf(line.subtype)?.endsWith("compact_boundary")) break;
    // Parallel calls are lines of one response, and only one of their results lies on the chain.
    const response = fieldOf(line.message, "id") ?? line.uuid;
    if (parent === undefined || line.uuid === parent) {
      onChain.add(response);
      parent = line.parentUuid;
    }
    for (const result of blocksOf(line, "tool_result")) {
      if (ids.includes(result.tool_use_id as string)) results.set(result.tool_use_id, numberedRange(result));
    }
    for (const { id } of blocksOf(line, "tool_use")) if (ids.includes(id as string)) responseOf.set(id, response);
    if (responseOf.size === ids.length && [...responseOf.values()].every((one) => onChain.has(one))) break;
  }
  return [...results].flatMap(([id, range]) =>
    range && responseOf.has(id) && onChain.has(responseOf.get(id)) ? [range] : []
  );
}

/** The lines that a result shows the model, by their numbers. Null for an error, an image or a warning. */
function numberedRange({ content, is_error }: Fields): Range | null {
  const lines = is_error ? [] : textOf(content)?.split("\n") ?? [];
  const first = Number(/^(\d+)\t/.exec(lines[0] ?? "")?.[1]);
  const end = lines.findIndex((line, at) => !line.startsWith(`${first + at}\t`));
  return first >= 0 ? [first, first + (end < 0 ? lines.length : end) - 1] : null;
}
