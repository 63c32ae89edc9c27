/** A Markdown file as the lines that a reader sees, each with its number. Code fences and comments are left out. */
import { Lexer, type Token, type Tokens } from "marked";
import { LineError } from "../../kernel/line_error.ts";
import { MAX_STATE_DEPTH } from "./limits.ts";
import { wordsOf } from "./words.ts";

export interface Line {
  readonly number: number;
  readonly text: string;
  /** Set for a heading, whose text is then its title. */
  readonly depth?: number;
  /** Set where a fence or comment opens and never closes, and so hides the rest of the file. That is its text. */
  readonly unclosed?: "code fence" | "comment";
}

const COMMENT = /<!--[^]*?(?:-->|$)/g;

/** Throws a `LineError` for a text that is nested too deeply. */
export function visibleLines(source: string): Line[] {
  const text = source.replace(/\r\n?/g, "\n").replace(/[\u00a0\u202f]/g, " ").replace(/[\u200b\ufeff]/g, "");
  const rows = text.split("\n");
  const deep = rows.findIndex((row) =>
    /^(?:[\s>*+-]|\d+[.)])*/.exec(row)![0].replace(/-{3,}/g, "").length > 4 * MAX_STATE_DEPTH
  );
  if (deep >= 0) throw new LineError(deep + 1, "it is nested too deeply");
  const lines: Line[] = [];
  let next = 0;

  /** Blocks come in the file's order, but a nested one has lost its indent, so its line is searched for. */
  const locate = (raw: string): number => {
    const wanted = raw.trim().split("\n", 1)[0].replace(/\s+/g, "");
    let at = next;
    while (at < rows.length && !rows[at].replace(/\s+/g, "").includes(wanted)) at++;
    return at < rows.length ? at : next;
  };

  const visit = (block: Token): void => {
    if (block.type === "space" || block.type === "checkbox") return;
    if (block.type === "list") return (block as Tokens.List).items.forEach(visitItem);
    const start = locate(block.raw);
    next = start + block.raw.trim().split("\n").length;
    const number = start + 1;
    if (block.type === "heading") return void lines.push({ number, text: block.text, depth: block.depth });
    const unclosed = openAtEnd(block);
    if (unclosed) return void lines.push({ number, text: block.raw, unclosed });
    // People indent a checklist without meaning it as code.
    const hidden = block.type === "blockquote" || block.type === "code" && block.codeBlockStyle !== "indented";
    if (hidden) return;
    const shown = rows.slice(start, next).join("\n").replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ""));
    shown.split("\n").forEach((row, i) => row.trim() && lines.push({ number: number + i, text: row.trim() }));
  };

  const visitItem = (item: Tokens.ListItem): void => {
    next = locate(item.raw);
    item.tokens.forEach(visit);
  };

  new Lexer().blockTokens(text, []).forEach(visit);
  return lines;
}

function openAtEnd(block: Token): Line["unclosed"] {
  const raw = block.raw.trim();
  if (block.type === "html" && raw.startsWith("<!--") && !raw.includes("-->")) return "comment";
  const fence = block.type === "code" && block.codeBlockStyle !== "indented";
  if (fence && !(raw.includes("\n") && raw.endsWith(raw.slice(0, 3)))) return "code fence";
}

/** The lines under a heading, up to the next one of at most `depth`. */
export function linesUnder(lines: readonly Line[], heading: Line, depth = heading.depth!): Line[] {
  const rest = lines.slice(lines.indexOf(heading) + 1);
  const end = rest.findIndex((line) => line.depth !== undefined && line.depth <= depth);
  return end < 0 ? rest : rest.slice(0, end);
}

/** The first heading with one of these titles. */
export function headingNamed(lines: readonly Line[], ...titles: string[]): Line | undefined {
  return lines.find(({ depth, text }) => depth !== undefined && titles.includes(wordsOf(text)));
}

/** The text under the first heading of this title, or "" without one. */
export function sectionText(lines: readonly Line[], title: string): string {
  const heading = headingNamed(lines, title);
  return heading ? linesUnder(lines, heading).map(({ text }) => text).join("\n") : "";
}
