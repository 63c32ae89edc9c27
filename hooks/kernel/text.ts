/** Wording for messages. Text from a project passes through here, so that it stays text. */

// deno-lint-ignore no-control-regex
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Replaces the characters that would drive a terminal or reorder its text. Newlines and tabs stay. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\ufffd");
}

/** Cuts a text to `max` characters, the last of them an ellipsis. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** Someone else's text as one printable line of at most `max` characters. */
export function oneLine(text: string, max = 200): string {
  return clip(printable(text.slice(0, max * 4)).replace(/\s+/g, " ").trim(), max);
}

/** Someone else's text as a code span that it cannot break out of. */
export function code(text: string, max = 80): string {
  return "`" + oneLine(text, max).replaceAll("`", "'") + "`";
}

/** `count(2, "file")` is "2 files". */
export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n} ${n === 1 ? noun : plural}`;
}

/** "a, b and c", or "a, b, c and 2 more" past `most` items. */
export function listOf(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).map((item) => oneLine(item));
  const last = items.length > most ? `${items.length - most} more` : shown.pop() ?? "";
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}

/** A path as a message shows it: relative to `dir` when it lies there. */
export function shortPath(path: string, dir: string): string {
  return path.startsWith(`${dir}/`) ? path.slice(dir.length + 1) : path;
}

/** How many lines a text has. A newline at its end starts none. */
export function lineCount(text: string): number {
  return text.split("\n").length - Number(text === "" || text.endsWith("\n"));
}

/** A text as one shell word that expands to itself. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The number of the line that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
