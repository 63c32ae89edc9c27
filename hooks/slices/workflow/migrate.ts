/** Copies the Done, Now and Next entries of a CONTINUITY.md into a state file. */
import { withLf } from "../../kernel/edit.ts";
import { type Line, visibleLines } from "./markdown.ts";
import { wordsOf } from "./words.ts";

export const MIGRATED = "<!-- The entries of CONTINUITY.md have been copied here. -->";
const TITLES = ["Done", "Now", "Next"];

/** The rows under the first heading of this title, which may go on with a remark: "Done (the last three)". */
function rangeOf(lines: readonly Line[], rows: number, title: string): [start: number, end: number] | undefined {
  const heading = lines.find(({ depth, text }) =>
    depth && wordsOf(text.split(/[(:—]/)[0]).replace(/ steps?$/, "") === wordsOf(title)
  );
  if (!heading) return;
  const next = lines.find(({ number, depth }) => number > heading.number && depth && depth <= heading.depth!);
  return [heading.number, next ? next.number - 1 : rows];
}

/** The text under each of the three headings that has any, as it was written. */
export function entriesIn(continuity: string): Map<string, string> {
  const rows = withLf(continuity).split("\n");
  const lines = visibleLines(continuity);
  return new Map(TITLES.flatMap((title) => {
    const range = rangeOf(lines, rows.length, title);
    const text = range && rows.slice(...range).join("\n").trim().replace(/(^|\n)\s*-{3,}$/, "").trim();
    return text ? [[title, text] as const] : [];
  }));
}

/** The state file with each entry added to the end of its section, and nothing else changed. */
export function withEntries(state: string, entries: ReadonlyMap<string, string>): string {
  let text = withLf(state);
  for (const [title, entry] of entries) {
    const rows = text.split("\n");
    const end = rangeOf(visibleLines(text), rows.length, title)?.[1];
    const before = end === undefined ? `${text.trimEnd()}\n\n### ${title}` : rows.slice(0, end).join("\n").trimEnd();
    text = `${before}\n\n${entry}\n\n${end === undefined ? "" : rows.slice(end).join("\n")}`;
  }
  const marked = `${text.trimEnd()}\n\n${MIGRATED}\n`;
  return state.includes("\r\n") ? marked.replaceAll("\n", "\r\n") : marked;
}
