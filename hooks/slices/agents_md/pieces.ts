/** Fits instruction files into what a hook may say at once. */
import { code, oneLine } from "../../kernel/text.ts";
import type { Loaded } from "./gather.ts";
import { LEAST_PIECE_CHARS, ROOM_CHARS } from "./limits.ts";
import type { Rest } from "./memory.ts";

export type Due = Loaded & Rest;

const LEAD = "Instructions from AGENTS.md files. Follow them as you would a CLAUDE.md.";

/** The text to give now, and what there was no room for. The order of the files is kept. */
export function fit(files: readonly Due[]): { text: string; rests: Due[] } {
  let said = LEAD;
  for (const [i, file] of files.entries()) {
    const { path, text, from } = file;
    const head = `\n\nContents of ${oneLine(path, 400)}${from > 0 ? ", continued" : ""}:\n\n`;
    const room = ROOM_CHARS - said.length - head.length;
    if (text.length - from <= room) {
      said += head + text.slice(from);
      continue;
    }
    const end = room < LEAST_PIECE_CHARS ? from : cutBefore(text, from + room);
    if (end > from) said += head + text.slice(from, end).trimEnd();
    return { text: said, rests: [{ ...file, from: end }, ...files.slice(i + 1)] };
  }
  return { text: said, rests: [] };
}

/** The last end of a line before `limit`, or failing a near one, of a character. */
function cutBefore(text: string, limit: number): number {
  const lineEnd = text.lastIndexOf("\n", limit - 1) + 1;
  if (limit - lineEnd < LEAST_PIECE_CHARS) return lineEnd;
  return /[\udc00-\udfff]/.test(text[limit]) ? limit - 1 : limit;
}

/** Has the model read what no hook will bring. */
export function pointerTo(rests: readonly Rest[]): string {
  const names = rests.slice(0, 4).map(({ path, from }) => (from > 0 ? "the rest of " : "") + code(path, 160));
  const more = rests.length > names.length
    ? `, and ${rests.length - names.length} more that they import or lie beside`
    : "";
  return `There is no room here for more. Before you go on, read ${names.join(", ")}${more}.`;
}
