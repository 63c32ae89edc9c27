import { Lexer, type Token, type Tokens } from "marked";
import { MAX_INLINE_MARKS } from "../limits.ts";

/** A sentence that the writer says in their own voice. */
export interface Sentence {
  text: string;
  /** What comes before it: the previous sentence, or the line that introduces its list or table. */
  lead: string;
  /** A list item or table row, which reads as part of its lead. */
  listed: boolean;
}

/** Stands for code and quotations, whose words are not the writer's. */
const OTHERS_WORDS = "…";

/** Reading emphasis and links takes more than linear time, and a block with this many of their marks is no prose. */
class ProseLexer extends Lexer {
  override inlineTokens(text: string, tokens?: Token[]): Token[] {
    return super.inlineTokens(text.split(/[*_[<~]/).length > MAX_INLINE_MARKS ? OTHERS_WORDS : text, tokens);
  }
}

function plain(tokens: Token[]): string {
  return tokens.map((token) => {
    if (token.type === "codespan" || token.type === "del" || token.type === "html") return OTHERS_WORDS;
    if (token.type === "br") return "\n";
    return "tokens" in token && token.tokens ? plain(token.tokens) : "text" in token ? token.text : "";
  }).join("");
}

function split(text: string): string[] {
  return text
    .replace(/^.*⏱.*$/gm, "")
    .replace(/"[^"\n]*"|“[^”\n]*”|«[^»\n]*»|(?<=^|\s)['‘][^\n]*?['’](?=$|[\s.,;])/g, OTHERS_WORDS)
    .split(/(?<=[.!?])(?<!\b(?:approx|est|env|e\.g|i\.e|vs)\.)\s+|\n+/i)
    .map((sentence) => sentence.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

/** Reads a row as "first cell, column: cell", so that a column's title labels each figure under it. */
function rowsOf(table: Tokens.Table): string[] {
  const titles = table.header.map((cell) => plain(cell.tokens));
  return table.rows.map((row) =>
    row.map((cell, column) => `${column === 0 ? "" : `${titles[column]}: `}${plain(cell.tokens)}`).join("; ")
  );
}

/** The sentences of a Markdown message, without its code, quotations and ETA line. */
export function sentencesOf(markdown: string): Sentence[] {
  const sentences: Sentence[] = [];
  let lead = "";
  const add = (text: string, listed: boolean): void => {
    for (const sentence of split(text)) {
      sentences.push({ text: sentence, lead, listed });
      if (!listed) lead = sentence;
    }
  };
  const walk = (tokens: Token[], listed: boolean): void => {
    for (const token of tokens) {
      if (token.type === "list") { for (const item of token.items) walk(item.tokens, true); }
      else if (token.type === "table") { for (const row of rowsOf(token as Tokens.Table)) add(row, true); }
      else if (["paragraph", "heading", "text"].includes(token.type)) add(plain([token]), listed);
    }
  };
  // Without this a pair of "~", as in "~2h to ~3h", would strike out the text between them.
  walk(new ProseLexer().lex(markdown.replace(/(?<!~)~(?!~)/g, "\\~")), false);
  return sentences;
}
