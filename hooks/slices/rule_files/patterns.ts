/** A rule's `paths`, read as Claude Code reads them. `client_test.ts` holds the two to the same answers. */
import ignore from "ignore";
import { MAX_PATTERNS } from "./limits.ts";

/** The trimmed parts between the commas that lie outside braces. */
function alternatives(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const char of text) {
    if (char === "{") depth++;
    else if (char === "}") depth--;
    if (char === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += char;
  }
  return parts.map((part) => part.trim());
}

/** One text may list patterns, with commas between them. */
export function patternsIn(text: string): string[] {
  return alternatives(text).filter(Boolean);
}

/** Where the first pair of braces opens and closes. */
function firstBraces(pattern: string): [open: number, close: number] | undefined {
  const open = pattern.indexOf("{");
  for (let at = open, depth = 0; open >= 0 && at < pattern.length; at++) {
    if (pattern[at] === "{") depth++;
    else if (pattern[at] === "}" && --depth === 0) return [open, at];
  }
}

/** Each pattern that the braces stand for, or null when there are too many. There are no ranges. */
export function expand(pattern: string): string[] | null {
  const done: string[] = [];
  for (const waiting = [pattern]; waiting.length > 0;) {
    if (done.length + waiting.length > MAX_PATTERNS) return null;
    const next = waiting.pop()!;
    const [open, close] = firstBraces(next) ?? [0, 0];
    const choices = close > 0 ? alternatives(next.slice(open + 1, close)) : [];
    waiting.push(...choices.map((choice) => next.slice(0, open) + choice + next.slice(close + 1)));
    if (choices.length === 0) done.push(next.replace(/\/\*\*$/, ""));
  }
  return done;
}

/** The files that expanded patterns pick, by the rules of `.gitignore`: one without a slash matches at any depth. */
export function matching(patterns: readonly string[], files: readonly string[]): string[] {
  const matcher = ignore().add([...patterns]);
  return files.filter((file) => matcher.ignores(file));
}
