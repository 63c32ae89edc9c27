/** Reads what a transcript shows of its first request, and of the files that it read. */
import { allLines } from "../../../adapters/lines.ts";
import { objectsIn, textIn } from "../../../adapters/transcript_lines.ts";
import { EDIT_TOOLS } from "../../../kernel/events.ts";
import { type Fields, isFields, parseFields, textOf } from "../../../kernel/values.ts";
import { agentOf, contextOf, nameOf, textsIn, type Tokens, tokensOf } from "../lines.ts";
import { attachmentPart, type Part, PROMPT, shapeParts, systemPart } from "./parts.ts";

export interface Start {
  readonly agent: string | null;
  /** Null when no model call was made. */
  readonly first: { readonly model: string; readonly tokens: Tokens; readonly parts: readonly Part[] } | null;
  readonly calls: number;
  /** How often each file was read again, in the same range, with no edit or compaction between. */
  readonly repeats: ReadonlyMap<string, number>;
  readonly skippedLines: number;
}

export function readStart(path: string): Start {
  const agent = agentOf(path);
  const before: Fields[] = [];
  const ids = new Set<unknown>();
  const reads = new Reads();
  let first: Start["first"] = null;
  let skippedLines = 0;
  for (const text of allLines(path)) {
    const line = parseFields(text);
    if (!line) skippedLines++;
    if (!line || (line.isSidechain && agent === null && first)) continue;
    if (line.subtype === "compact_boundary") reads.forget();
    const message = isFields(line.message) ? line.message : {};
    const tokens = line.type === "assistant" && isFields(message.usage) ? tokensOf(message.usage) : null;
    if (tokens && contextOf(tokens) > 0) {
      first ??= { model: nameOf(message.model), tokens, parts: partsOf(before, line.requestRef) };
      ids.add(message.id);
      objectsIn(message.content).forEach((block) => reads.note(block));
    } else if (!first) before.push(line);
  }
  return { agent, first, calls: ids.size, repeats: reads.repeats, skippedLines };
}

function partsOf(lines: readonly Fields[], requestId: unknown): Part[] {
  const request = lines.find(({ type, id }) => type === "api-request" && id === requestId);
  const shape = lines.findLast(({ type, shapeHash }) =>
    type === "api-request-shape" && (!request || shapeHash === request.shapeHash)
  )?.shape;
  const parts = lines.flatMap(({ type, attachment, rendered, message }): Part[] => {
    if (type === "user" && isFields(message)) {
      return [{ kind: "prompt", name: "prompt", text: textIn(message.content), source: PROMPT }];
    }
    if (!isFields(attachment)) return [];
    if (attachment.type === "prompt_snapshot") return shape ? [] : textsIn(attachment.systemPrompt).map(systemPart);
    return [attachmentPart(attachment, objectsIn(rendered).map(({ content }) => textIn(content)).join(""))];
  });
  return [...isFields(shape) ? shapeParts(shape) : [], ...parts].filter(({ text }) => text !== "");
}

class Reads {
  readonly repeats = new Map<string, number>();
  private readonly ranges = new Map<string, Set<string>>();
  private readonly calls = new Set<unknown>();

  note({ type, id, name, input }: Fields): void {
    const path = type === "tool_use" && isFields(input) && textOf(input.file_path);
    if (!path || this.calls.has(id)) return;
    this.calls.add(id);
    if (EDIT_TOOLS.some((tool) => tool === name)) this.ranges.delete(path);
    if (name !== "Read") return;
    const range = JSON.stringify([input.offset, input.limit, input.pages]);
    const seen = this.ranges.get(path) ?? new Set();
    if (seen.has(range)) this.repeats.set(path, (this.repeats.get(path) ?? 0) + 1);
    this.ranges.set(path, seen.add(range));
  }

  forget(): void {
    this.ranges.clear();
  }
}
