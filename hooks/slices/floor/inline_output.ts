/** Whether inline code lets out the text of a file that it reads, or only uses it. */
import type { Code } from "./inline_values.ts";

const PRINTS = /\b(p?print\w*|puts|echo|say|var_dump|console\.\w+|std(out|err)|log(ger|ging)?\.\w+)\b|^\s*p /;
const SENDS = /\b(post|put|send\w*|fetch|urlopen|request)\(/;
const ONLY_NAMES = /\.split\([^)]{1,20}\)\[0\]|\bkeys\(/;
const MEASURED = /\b(len|bool)\(\w+\)|\b\w+\.length\b/g;
const SETS =
  /^\s*(?:(?:const|let|var|my) )?\$?(\w+)(?:\[.{0,80}\])?\s*\+?=(?!=)|\b(?:as|for(?: ?\((?:const|let))?) (\w+)|(\w+)\.(?:append|push)\(/g;
const MAX_NAMES = 50;

/** Follows the read at `at` through variables, to a statement that prints it or sends it whole. */
export function showsRead({ text, masked, printsResult }: Code, at: number): boolean {
  const names = new Set<string>();
  for (const { 0: whole, index } of masked.matchAll(/(?:[^;\n]|(?<=[(,[{])\n)+/g)) {
    const end = index! + whole.length;
    if (end <= at) continue;
    const bare = whole.replace(MEASURED, "0");
    // Variables inside strings count too, as in f"{line}".
    const words = (bare + (text.slice(index, end).match(/\{\w+|\$\w+/g) ?? []).join(" ")).match(/\w+(\[|\.get\b)?/g) ??
      [];
    const isRead = index! <= at;
    if (!isRead && !words.some((word) => names.has(word.split(/\W/)[0]))) continue;
    if (SENDS.test(bare) || /\brequests\./.test(bare)) {
      // One value that is picked out to sign in with is what the file is for.
      if (isRead || words.some((word) => names.has(word))) return true;
    } else if ((printsResult || PRINTS.test(bare)) && !ONLY_NAMES.test(bare)) return true;
    else if (!ONLY_NAMES.test(bare)) { for (const [, ...set] of bare.matchAll(SETS)) names.add(set.find(Boolean)!); }
    if (names.size > MAX_NAMES) return true;
  }
  // A read that no variable takes goes somewhere that was not followed.
  return names.size === 0 && !ONLY_NAMES.test(masked.slice(Math.max(0, at - 100), at + 100));
}
