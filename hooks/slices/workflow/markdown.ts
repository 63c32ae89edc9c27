/** A Markdown file as the lines that a reader sees, each with its number. Code fences and comments are left out. */
import { Lexer, type Token, type Tokens } from "marked";
import { LineError } from "../../kernel/line_error.ts";
import { MAX_INDENT } from "./limits.ts";
import { wordsOf } from "./words.ts";

export interface Line {
  readonly number: number;
  readonly text: string;
  /** Set for a heading, whose text is then its title. */
  readonly depth?: number;
  /** Set where a fence or comment opens and never closes, and so hides the rest of the file. That is its text. */
  readonly unclosed?: "code fence" | "comment";
}

const PREFIX = /^(?:[\s>*+-]|\d+[.)])*/;

/** Throws a `LineError` for a text that is nested too deeply. */
export function visibleLines(source: string): Line[] {
  const text = source.replace(/\r\n?/g, "\n").replace(/[\u00a0\u202f]/g, " ").replace(/[\u200b\ufeff]/g, "");
  const rows = text.split("\n");
  const deep = rows.findIndex((row) => PREFIX.exec(row)![0].replace(/-{3,}/g, "").length > MAX_INDENT);
  if (deep >= 0) throw new LineError(deep + 1, "it is nested too deeply");
  const packed = rows.map(withoutBlanks);
  const lastClose = rows.findLastIndex((row) => row.includes("-->"));
  const lines: Line[] = [];
  let next = 0;
  let inComment = false;

  /** Blocks come in the file's order, but a nested one has lost its indent, so its row is searched for. */
  const locate = (raw: string): number => {
    const wanted = withoutBlanks(raw.trim().split("\n", 1)[0]);
    let at = next;
    while (at < rows.length && !packed[at].includes(wanted)) at++;
    return at < rows.length ? at : next;
  };

  /** People let a comment run on across list items, though Markdown would end it with the first. */
  const outsideComments = (row: string, at: number): string =>
    row.split(/(`[^`]*`|<!--|-->)/).filter((part) => {
      const wasIn = inComment;
      inComment = inComment ? part !== "-->" : part === "<!--" && at <= lastClose;
      return !wasIn && !inComment;
    }).join("").trim();

  const visit = (block: Token): void => {
    if (block.type === "space" || block.type === "checkbox") return;
    if (block.type === "list") return (block as Tokens.List).items.forEach(visitItem);
    const start = locate(block.raw);
    next = Math.min(rows.length, start + block.raw.trim().split("\n").length);
    const unclosed = openAtEnd(block);
    if (unclosed) return void lines.push({ number: start + 1, text: block.raw, unclosed });
    if (block.type === "heading") {
      const title = outsideComments(block.text, start);
      if (title) lines.push({ number: start + 1, text: title, depth: block.depth });
      return;
    }
    // Only a fence is code here: people indent a checklist without meaning that.
    if (block.type === "code" && block.codeBlockStyle !== "indented") return;
    for (let at = start; at < next; at++) {
      const shown = outsideComments(rows[at], at);
      if (shown) lines.push({ number: at + 1, text: shown });
    }
  };

  const visitItem = (item: Tokens.ListItem): void => {
    next = locate(item.raw);
    item.tokens.forEach(visit);
  };

  new Lexer().blockTokens(text, []).forEach(visit);
  return lines;
}

function withoutBlanks(text: string): string {
  return text.replace(/\s+/g, "");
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
