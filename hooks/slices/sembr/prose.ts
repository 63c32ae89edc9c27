/** Finds the lines of a Markdown text that are running prose. */
import { Lexer, type Token, type Tokens } from "marked";
import { MAX_PARAGRAPH_CHARS } from "./limits.ts";

/** Stands for each character that no break may fall in. */
export const COVERED = "\0";

export interface ProseLine {
  /** Where its words start, after the marks of the lists and quotes around it. */
  readonly start: number;
  /** Its words, with the insides of code, links, HTML and math covered. */
  readonly open: string;
}

const FRONT_MATTER = /^\ufeff?(---|\+\+\+)\r?\n[^]*?\n\1 *\r?(?=\n|$)/;
/** Display math, and MDX's statements and expressions. */
const NOT_PROSE = /\$\$|^(import|export) |^\s*(\{|:::)/m;
const ATOMS = new Set(["codespan", "html", "link", "image"]);

function leaves(blocks: readonly Token[]): Token[] {
  return blocks.flatMap((block) => {
    if (block.type === "list") return (block as Tokens.List).items.flatMap((item) => leaves(item.tokens));
    return block.type === "blockquote" ? leaves((block as Tokens.Blockquote).tokens) : [block];
  });
}

/** Keeps a span's first and last character, so that a sentence can still be seen to start with it. */
function cover(span: string): string {
  return span.length < 3 ? span : span[0] + span.slice(1, -1).replace(/[^\n]/g, COVERED) + span.at(-1);
}

function covered(paragraph: string): string {
  const atoms = (tokens: readonly Token[]): string[] =>
    tokens.flatMap((token) => ATOMS.has(token.type) ? [token.raw] : "tokens" in token ? atoms(token.tokens ?? []) : []);
  let from = 0;
  for (const atom of atoms(Lexer.lexInline(paragraph))) {
    const at = paragraph.indexOf(atom, from);
    if (at < 0) continue;
    from = at + atom.length;
    paragraph = paragraph.slice(0, at) + cover(atom) + paragraph.slice(from);
  }
  return paragraph.replace(/\$(?! )[^$\n]+(?<! )\$|\[[^[\]\n]+\]|\{[^{}\n]+\}/g, cover);
}

/** The prose among `lines`, by index. The lexer gives no positions, so each block's lines are found in order. */
export function proseLines(lines: readonly string[]): Map<number, ProseLine> {
  const text = lines.join("\n");
  const head = FRONT_MATTER.exec(text)?.[0] ?? "";
  const prose = new Map<number, ProseLine>();
  let at = head ? head.split("\n").length : 0;
  for (const block of leaves(new Lexer().blockTokens(text.slice(head.length).replaceAll("\r\n", "\n"), []))) {
    if (block.type === "checkbox") continue;
    const isProse = (block.type === "paragraph" || block.type === "text") &&
      block.raw.length <= MAX_PARAGRAPH_CHARS && !NOT_PROSE.test(block.raw);
    const open = isProse ? covered(block.raw).split("\n") : [];
    for (const [i, raw] of block.raw.split("\n").entries()) {
      const words = raw.trim();
      if (words === "") continue;
      while (at < lines.length && !lines[at].trimEnd().endsWith(words)) at++;
      if (isProse && at < lines.length) {
        prose.set(at, { start: lines[at].trimEnd().length - words.length, open: open[i].trim() });
      }
      at++;
    }
  }
  return prose;
}
