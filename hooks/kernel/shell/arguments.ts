import type { Arguments, Word } from "./script.ts";

/** How a program reads its command line. */
export interface Grammar {
  /** The options that take a value. */
  valued?: readonly string[];
  /** Whether a long option may be cut short, as in git and the GNU tools. */
  prefixes?: boolean;
  /** Whether options end at the first operand, as they do for a wrapper. */
  leading?: boolean;
}

// Each is an option in its own right, and so never short for a longer one (`--force-with-lease`).
const WHOLE_OPTION =
  /^--(force|all|no-verify|prune|merge|keep|expire|set-upstream|edit|tag|stat|name|ref|remote|branch|exclude|include|file|path|dir|index|patch|reset|commit)$/;

/** A word with a fixed value. */
export function literal(text: string): Word {
  return { text, known: true, pieces: [text], from: [], glob: false, span: null };
}

/** The word without its first characters, as `x` is of `--out=x`. It keeps the span of the whole. */
export function wordFrom<W extends Word>(word: W, start: number): W {
  const [first, ...rest] = word.pieces;
  const raw = "raw" in word ? { raw: String(word.raw).slice(start) } : {};
  return { ...word, ...raw, text: word.text.slice(start), pieces: [first.slice(start), ...rest] };
}

/** `Arguments` whose words keep their own type. */
export interface Parsed<W extends Word> extends Arguments {
  operands: W[];
  afterDashes: W[] | null;
  values(...names: string[]): W[];
}

/** Sorts words into options and operands, as getopt does. */
export function parseArguments<W extends Word>(args: readonly W[], grammar: Grammar = {}): Parsed<W> {
  const { valued = [], prefixes = false, leading = false } = grammar;
  const means = (given: string, names: readonly string[]): boolean =>
    names.includes(given) ||
    prefixes && /^--./.test(given) && !WHOLE_OPTION.test(given) && names.some((name) => name.startsWith(given));
  const options: [name: string, value?: W][] = [];
  let operands: W[] = [];
  let afterDashes: W[] | null = null;

  for (let at = 0; at < args.length; at++) {
    const word = args[at];
    const head = word.pieces[0];
    if (word.text === "--") {
      afterDashes = args.slice(at + 1);
      operands = operands.concat(afterDashes);
      break;
    }
    if (!/^-\S/.test(head)) {
      if (leading) {
        operands = args.slice(at);
        break;
      }
      operands.push(word);
      continue;
    }
    const equals = head.indexOf("=");
    const name = equals < 0 ? head : head.slice(0, equals);
    if (head.startsWith("--") || name.length > 2 && valued.includes(name)) {
      options.push([name, equals >= 0 ? wordFrom(word, equals + 1) : means(name, valued) ? args[++at] : undefined]);
      continue;
    }
    // Go programs and find spell long options with one dash, so the cluster counts as a whole too.
    if (name.length > 2) options.push([name, equals < 0 ? undefined : wordFrom(word, equals + 1)]);
    for (let letter = 1; /\w/.test(head[letter] ?? ""); letter++) {
      const short = `-${head[letter]}`;
      if (!valued.includes(short)) options.push([short]);
      else {
        options.push([short, letter + 1 < word.text.length ? wordFrom(word, letter + 1) : args[++at]]);
        break;
      }
    }
  }
  return {
    operands,
    afterDashes,
    has: (...names) => options.some(([given]) => means(given, names)),
    values: (...names) => options.flatMap(([given, value]) => value && means(given, names) ? [value] : []),
  };
}
