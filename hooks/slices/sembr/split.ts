/** Puts each sentence of a Markdown text on its own line. It only splits, so a second pass changes nothing. */
import { MAX_TEXT_CHARS } from "./limits.ts";
import { proseLines } from "./prose.ts";

const BREAK = /(?<=[.!?]) +(?=[\p{Lu}`"'“‘«([*_])/gu;
const ABBREVIATION =
  /(?:^|[^\p{L}\d])(?:\p{Lu}|(?:\p{L}\.)+\p{L}|[Ee]tc|vs|[Cc]f|al|approx|Mrs?|Ms|Dr|Prof|St|Jr|Sr|Inc|Ltd|No|[Ff]ig|Eq|Vol)\.$/u;
/** At the start of a line, these would begin a list, a rule, a code block or a link definition. */
const STARTS_BLOCK = /^(?:\*(?: |$)|(?:[*_] *){3,}$|```|\[[^\]]*\]:)/;

/** Splits the lines from index `first` to `last`, in the light of the whole text. */
export function splitSentences(text: string, first = 0, last = Infinity): string {
  if (text.length > MAX_TEXT_CHARS || text.search(BREAK) < 0) return text;
  const lines = text.split("\n");
  const prose = proseLines(lines);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  return lines.map((line, i) => {
    const found = i >= first && i <= last ? prose.get(i) : undefined;
    if (!found || lines[i + 1]?.match(/^[ >]*(=+|-+|\|?[ :]*-+[ :|-]*)\s*$/)) return line;
    const { start, open } = found;
    const indent = line.slice(0, start).replace(/\[[ xX]\] +$/, "").replace(/[^>\t]/g, " ");
    let result = "";
    let from = 0;
    for (const { index, 0: gap } of open.matchAll(BREAK)) {
      const [before, rest] = [
        open.slice(Math.max(0, index - 20), index),
        line.slice(start + index + gap.length).trimEnd(),
      ];
      if (ABBREVIATION.test(before) || /^\W*\d+\.$/.test(open.slice(0, index)) || STARTS_BLOCK.test(rest)) continue;
      result += line.slice(from, start + index) + newline + indent;
      from = start + index + gap.length;
    }
    return result + line.slice(from);
  }).join("\n");
}
