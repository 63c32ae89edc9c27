/** Tells a source file's code from its strings and comments, as far as finding markers needs. */

// An escaped quote opens nothing, which also keeps a line full of them from being scanned once for each.
const ESCAPED = (quote: string): string => String.raw`(?<!\\)${quote}(?:\\[^]|[^\\${quote}\n])*${quote}`;
const LINE_COMMENT = String.raw`//.*`;
const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const HASH_COMMENT = String.raw`(?<![$\\{])#.*`;
const TRIPLE = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const QUOTES = `${ESCAPED('"')}|${ESCAPED("'")}`;
// A slash starts a pattern only where no value has just ended.
const JS_PATTERN = String.raw`(?<=[(,=:[!&|?] ?)/(?:\\.|\[[^\]\n]{0,200}\]|[^\\/[\n]){1,500}/`;
const TEMPLATE = "(?<!\\\\)`(?:\\\\[^]|[^\\\\`])*`";
// A quote on its own is a lifetime in Rust.
const RUST_STRING = String.raw`\br(#*)"[^]*?(?:"\2|$)|(?<!\\)"(?:\\[^]|[^\\"])*"|'(?:\\.[^'\n]{0,8}|[^\\'\n])'`;
const HERE_DOCUMENT = String.raw`<<[-~]? ?['"]?([A-Z_]+)\b[^]*?(?:\n[ \t]*\2\b|$)`;

export type Language = "js" | "python" | "go" | "rust" | "jvm" | "ruby" | "shell" | "other";

const SYNTAX: readonly (readonly [Language, files: RegExp, comments: string, strings: string])[] = [
  [
    "js",
    /\.([cm]?[jt]sx?|vue|svelte|astro)$/i,
    `${LINE_COMMENT}|${BLOCK_COMMENT}|<!--[^]*?(?:-->|$)`,
    `${QUOTES}|${TEMPLATE}|${JS_PATTERN}`,
  ],
  ["python", /\.pyi?$/i, HASH_COMMENT, `${TRIPLE}|${QUOTES}`],
  ["go", /\.go$/, `${LINE_COMMENT}|${BLOCK_COMMENT}`, `${QUOTES}|\`[^\`]*\``],
  ["rust", /\.rs$/, `${LINE_COMMENT}|${BLOCK_COMMENT}`, RUST_STRING],
  ["jvm", /\.(java|kts?|scala|groovy|cs)$/, `${LINE_COMMENT}|${BLOCK_COMMENT}`, `${TRIPLE}|${QUOTES}`],
  ["ruby", /\.(rb|rake)$/, HASH_COMMENT, `${HERE_DOCUMENT}|${QUOTES}`],
  ["shell", /\.(ba|z|k)?sh$|\.bats$/, HASH_COMMENT, `${HERE_DOCUMENT}|${QUOTES}`],
  ["other", /\.(c|cc|cpp|h|hpp|swift|s?css|less|jsonc)$/, `${LINE_COMMENT}|${BLOCK_COMMENT}`, QUOTES],
];

/** A file twice, with all but one part blanked out, so that an offset means the same in each. */
export interface Lexed {
  readonly language: Language;
  readonly code: string;
  readonly comments: string;
  /** The code with its strings. */
  readonly uncommented: string;
}

function blank(text: string): string {
  return text.includes("\n") ? text.split("\n").map(blank).join("\n") : " ".repeat(text.length);
}

/** Null for a file that is no source code. */
export function lex(path: string, text: string): Lexed | null {
  const named = /\/[^./]+$/.test(path) && /^#!.*sh\b/.test(text) ? ".sh" : path;
  const [language, , comment, string] = SYNTAX.find(([, files]) => files.test(named)) ?? [];
  if (!language) return null;
  let [code, comments, uncommented, done] = ["", "", "", 0];
  for (const { 0: token, 1: isComment, index } of text.matchAll(new RegExp(`(${comment})|${string}`, "g"))) {
    const [between, hidden] = [text.slice(done, index), blank(token)];
    code += between + hidden;
    comments += blank(between) + (isComment ? token : hidden);
    uncommented += between + (isComment ? hidden : token);
    done = index! + token.length;
  }
  const rest = text.slice(done);
  return { language, code: code + rest, comments, uncommented: uncommented + rest };
}
