import { MAX_DEPTH } from "./limits.ts";
import { PastLimit } from "./reading.ts";

/** Tokens as written, with each bracketed stretch as one item. */
export type Token = string | Group;

/** What stands between `(`, `$(`, `@(`, `{` or `@{` and its closing bracket. */
export interface Group {
  open: string;
  tokens: Token[];
}

const QUOTED = /@'\r?\n[^]*?(?:\n'@|$)|@"\r?\n[^]*?(?:\n"@|$)|'(?:[^']|'')*'|"(?:[^"`]|`[^]|"")*"/.source;
const BARE = /\$\{[^}]*\}|@\{\w+\}(?<=\w@\{\w+\})|`[^\r\n]|[^\s'"`;|&(){},<>]/.source;
const TOKEN = new RegExp(
  `([^\\S\\n]+|\`\\r?\\n|<#[^]*?(?:#>|$)|#.*)|[$@]?\\(|@?\\{|[\\d*]?>>?(?:&\\d)?|&&|\\|\\||(?:${QUOTED}|${BARE})+|[^]`,
  "gy",
);

/** Splits PowerShell code into tokens. Throws when a quote or a bracket is left open. */
export function tokensOf(text: string): Token[] {
  const groups: Group[] = [{ open: "", tokens: [] }];
  for (const [token, blank] of text.matchAll(TOKEN)) {
    if (blank) continue;
    const { tokens } = groups.at(-1)!;
    if (/^['"]$/.test(token)) throw new PastLimit("syntax", "it does not parse (a quote is left open)");
    if (/^[$@]?[({]$/.test(token)) {
      if (groups.length > MAX_DEPTH) throw new PastLimit("too-deep", `it nests more than ${MAX_DEPTH} levels deep`);
      const group = { open: token, tokens: [] };
      tokens.push(group);
      groups.push(group);
    } else if (token !== ")" && token !== "}") tokens.push(token);
    else if (groups.length > 1) groups.pop();
    else throw new PastLimit("syntax", `it does not parse (unexpected '${token}')`);
  }
  if (groups.length > 1) throw new PastLimit("syntax", "it does not parse (a bracket is left open)");
  return groups[0].tokens;
}

/** The stretches between separators. */
export function splitAt(tokens: Token[], ...separators: string[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (typeof token === "string" && separators.includes(token)) parts.push([]);
    // A line that ends in a pipe goes on.
    else if (token !== "\n" || parts.at(-1)!.length > 0) parts.at(-1)!.push(token);
  }
  return parts.filter((part) => part.length > 0);
}
