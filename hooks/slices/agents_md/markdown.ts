/** Reads an instruction file as Claude Code reads a CLAUDE.md. */
import { Lexer, type Token } from "marked";
import { withLf } from "../../kernel/edit.ts";

export interface Instructions {
  /** Trimmed, and without front matter or comments that stand on their own. */
  readonly text: string;
  /** The paths after `@`, as written, outside code and comments. */
  readonly imports: readonly string[];
}

const IMPORT = /(?<=^|\s)@((?:[^\s\\]|\\ )+)/g;
const COMMENT = /<!--[^]*?-->/g;

export async function readInstructions(file: string): Promise<Instructions> {
  let text = withLf(file);
  if (text.startsWith("---")) {
    const { body, fault } = (await import("../../kernel/front_matter.ts")).readFrontMatter(text);
    if (!fault) text = body;
  }
  if (!/@|<!--/.test(text)) return { text: text.trim(), imports: [] };
  const tokens = new Lexer({ gfm: false }).lex(text);
  const comments = tokens.filter(({ type, raw }) => type === "html" && raw.trimStart().startsWith("<!--"));
  let from = 0;
  let kept = "";
  for (const token of comments.length > 0 ? tokens : []) {
    const at = text.indexOf(token.raw, from);
    if (at < 0) continue;
    kept += text.slice(from, at) + (comments.includes(token) ? token.raw.replace(COMMENT, "").trimStart() : token.raw);
    from = at + token.raw.length;
  }
  return { text: (kept + text.slice(from)).trim(), imports: tokens.flatMap(importsIn) };
}

function importsIn(token: Token): string[] {
  const inner: Token[] | undefined = "items" in token ? token.items : "tokens" in token ? token.tokens : undefined;
  if (inner) return inner.flatMap(importsIn);
  const prose = token.type === "text" ? token.raw : token.type === "html" ? token.raw.replace(COMMENT, " ") : "";
  return Array.from(prose.matchAll(IMPORT), ([, path]) => path.split("#")[0].replaceAll("\\ ", " ")).filter(Boolean);
}
