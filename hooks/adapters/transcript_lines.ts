/** The shapes that every reader of a transcript meets. */
import { type Fields, isFields, textOf } from "../kernel/values.ts";

/** The objects in a value that should be a list of them. */
export function objectsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

/** The blocks of one type in a line's message. Lines that are no message may hold copies of one, which do not count. */
export function blocksOf({ type: kind, message }: Fields, type: "tool_use" | "tool_result"): Fields[] {
  const content = (kind === "user" || kind === "assistant") && isFields(message) ? message.content : null;
  return objectsIn(content).filter((block) => block.type === type);
}

/** The text of a message's content. */
export function textIn(content: unknown): string {
  return textOf(content) ?? objectsIn(content).map(({ text }) => textOf(text) ?? "").join("");
}

export function isSubagents(transcript: string): boolean {
  return /\/agent-[^/]*$/.test(transcript);
}
