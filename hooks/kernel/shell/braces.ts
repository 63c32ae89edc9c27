import { MAX_UNROLLED } from "./limits.ts";

const RANGE = /^\{(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?(\d+))?\}$/i;
// A comma inside quotes, a substitution or inner braces separates nothing.
const TOKEN = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^]/gs;

/** The source texts that one `{a,b}` or `{1..3}` stands for: none when it is plain text, null when there are too many. */
export function braceItems(text: string): string[] | null {
  const range = RANGE.exec(text);
  if (range) return rangeItems(range[1], range[2], Number(range[3]) || 1);
  const items = [""];
  let depth = 0;
  for (const [token] of text.slice(1, -1).matchAll(TOKEN)) {
    if (token === "{" || token === "(") depth++;
    else if (token === "}" || token === ")") depth--;
    if (token === "," && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items.length > 1 ? items : [];
}

function rangeItems(first: string, last: string, step: number): string[] | null {
  const letters = isNaN(Number(first));
  if (letters !== isNaN(Number(last))) return [];
  const [from, to] = [first, last].map((end) => letters ? end.charCodeAt(0) : Number(end));
  const length = Math.floor(Math.abs(to - from) / step) + 1;
  if (!(length <= MAX_UNROLLED)) return null;
  const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return Array.from({ length }, (_, at) => {
    const value = from + at * (to < from ? -step : step);
    if (letters) return `\\${String.fromCharCode(value)}`;
    return value < 0 ? `-${String(-value).padStart(width - 1, "0")}` : String(value).padStart(width, "0");
  });
}
