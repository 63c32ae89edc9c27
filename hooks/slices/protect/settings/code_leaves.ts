import { lex } from "../lexer.ts";
import type { Leaf } from "./leaves.ts";

const IMPORT = /^import\b[^"']{0,2000}["'].*|^(?:const|let|var) .{1,200}= *require\(.*/gm;
const TOKEN = /(?<!\\)("(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|`[^`]*`|[\w$][\w$.]*)(\s*[:(])?|[[\]{}(),]/g;
const FILLER = /^(export|default|const|let|var|module\.exports|return|async|await|as|satisfies|\w*Config)$/;

/** The settings of a config that is JavaScript, by the object keys around each value. It is never run. */
export function codeLeaves(path: string, text: string): Leaf[] {
  const leaves: Leaf[] = [];
  // The key in force at each depth of brackets.
  const open: (string | null)[] = [null];
  for (const [token, word, after] of lex(path, text)!.uncommented.replace(IMPORT, "").matchAll(TOKEN)) {
    const value = word?.replace(/^["'`]|["'`]$/g, "");
    if (after?.endsWith(":")) open[open.length - 1] = value;
    else if (token === ",") open[open.length - 1] = null;
    else if (/^[\]})]$/.test(token)) open.length = Math.max(1, open.length - 1);
    else {
      const excludes = after && /ignore/i.test(value);
      if (word && !excludes && !FILLER.test(word)) leaves.push([open.filter((key) => key !== null), value]);
      // A call such as `globalIgnores([…])` is the key of all its arguments.
      if (after || !word) open.push(excludes ? value : null);
    }
    if (open.length > 100) throw new Error("it is nested too deeply");
  }
  return leaves;
}
