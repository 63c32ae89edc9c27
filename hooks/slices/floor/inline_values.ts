/** Just enough of Python, JavaScript, Perl, Ruby and PHP to work out the paths and commands in a one-liner. */
import type { Call, Word } from "../../kernel/shell/script.ts";

// A string that is left open runs to its line's end, or each of its quotes would start a search of its own.
const STRING =
  /[rbfRBF]{0,2}(?:"""[^]*?(?:"""|$)|'{3}[^]*?(?:'{3}|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)|`(?:\\.|[^`\\])*`?/
    .source;
const HOME =
  /^((pathlib\.)?Path\.home\(\)|.*\bhomedir\(\)|Dir\.home|.*\b(environ|env|ENV|getenv)\b.*\b(HOME|USERPROFILE)\b\W*)$/;
const TEMP =
  /\b(mkdtemp(Sync)?|mkstemp|mktmpdir|TemporaryDirectory|NamedTemporaryFile|gettempdir|tmpdir|makeTemp\w+|tempdir)\b/;
const JOINS =
  /^(Path|PurePath|join|resolve|joinpath|abspath|realpath|normpath|expanduser|expand_path|str|glob|iglob|globSync|sorted|list)$/;
const MAX_EXPRESSION_LENGTH = 2_000;
const MAX_LOOKUPS = 200;
/** How much text may be searched for variables in all. After that they are unknown. */
const MAX_SEARCHED = 20_000_000;

/** Stands for a part of a value that is not known. */
export const UNKNOWN = "\0";

/** A program's text, beside a copy of the same length in which strings and comments are blanked out. */
export class Code {
  readonly masked: string;
  /** The shell commands between backticks, in the languages that run them. */
  readonly backticks: string[] = [];
  /** Whether the interpreter prints the code's value, as `node -p` does. */
  readonly printsResult: boolean;
  readonly #interpreter: Call;
  readonly #mentioned = new Map<string, boolean>();
  #searched = 0;
  #lookups = 0;

  constructor(readonly text: string, interpreter: Call) {
    const { program } = this.#interpreter = interpreter;
    this.printsResult = interpreter.hasFlag("-p", "--print");
    const slashComments = !/^(py|perl|ruby|g?awk)/.test(program);
    // In a substitution, such as `perl -pi -e 's/a/b/'`, they are text.
    const runsBackticks = /^(perl|ruby|php)$/.test(program) && !/^\s*s[^\w\s]/.test(text);
    const tokens = new RegExp(`(?<![\\w$])${STRING}|(${slashComments ? "(?<![:\\\\])//" : "(?<!\\$)#"}.*)`, "g");
    this.masked = text.replace(tokens, (token, comment, at) => {
      if (token[0] === "`" && (runsBackticks || text[at - 1] === "$")) this.backticks.push(token.slice(1, -1));
      return (comment ? " " : '"').repeat(token.length);
    });
  }

  /** Whether the text matches a pattern anywhere. Each pattern is tried once. */
  mentions(pattern: RegExp): boolean {
    if (!this.#mentioned.has(pattern.source)) this.#mentioned.set(pattern.source, pattern.test(this.text));
    return this.#mentioned.get(pattern.source)!;
  }

  /** The stretches between separators outside brackets, from `start` to the bracket or line end that closes them. */
  split(start: number, end: number, separator: RegExp): [number, number][] {
    const parts: [number, number][] = [];
    let [from, at, depth] = [start, start, 0];
    for (; at < Math.min(end, start + MAX_EXPRESSION_LENGTH); at++) {
      const char = this.masked[at];
      if ("([{".includes(char)) depth++;
      else if (
        ")]}".includes(char)
          ? depth-- === 0
          : depth === 0 && (char === ";" || char === "\n" && this.masked[start - 1] !== "(")
      ) break;
      else if (depth === 0 && separator.test(char)) {
        parts.push([from, at]);
        from = at + 1;
      }
    }
    return [...parts, [from, at] as [number, number]].filter(([from, to]) => this.masked.slice(from, to).trim());
  }

  /** The values of the arguments that start at `start`. A list counts as its items. */
  argumentsAt(start: number): string[][] {
    this.#lookups = 0;
    return this.split(start, this.text.length, /,/).map(([from, to]) => this.#values(from, to));
  }

  /** The value of an option among those arguments, given as `name=value` or in `{ name: value }`. */
  optionAt(start: number, name: string): string | undefined {
    const end = this.split(start, this.text.length, /$^/)[0]?.[1];
    const match = new RegExp(`\\b${name}\\s*([=:]|(?=[,}]))`).exec(this.masked.slice(start, end ?? start));
    return match ? this.argumentsAt(start + match.index + (match[1] ? match[0].length : 0))[0]?.[0] : undefined;
  }

  /** The values of the expression that ends just before `end`, as `Path("a")` does in `Path("a").unlink()`. */
  receiverAt(end: number): string[] {
    this.#lookups = 0;
    return this.#receiver(end);
  }

  #receiver(end: number): string[] {
    let [at, depth] = [end, 0];
    while (at > Math.max(0, end - MAX_EXPRESSION_LENGTH)) {
      const char = this.masked[at - 1];
      if (")]".includes(char)) depth++;
      else if ("([".includes(char) ? depth-- === 0 : depth === 0 && !/[\w.$]/.test(char)) break;
      at--;
    }
    return this.#values(at, end);
  }

  #values(start: number, end: number): string[] {
    while (/\s/.test(this.masked[start] ?? "")) start++;
    while (/\s/.test(this.masked[end - 1] ?? "")) end--;
    const [source, masked] = [this.text.slice(start, end), this.masked.slice(start, end)];
    if (++this.#lookups > MAX_LOOKUPS || start >= end) return [UNKNOWN];
    if (/^<[^<>]+>$/.test(source)) return [source.slice(1, -1)];
    const one = ([from, to]: [number, number]): string => this.#values(from, to)[0] ?? UNKNOWN;
    for (const [operator, joiner] of [[/\+/, ""], [/\//, "/"]] as const) {
      const parts = this.split(start, end, operator);
      if (parts.length > 1) return [parts.map(one).join(joiner)];
    }
    if (/^"+$/.test(masked)) return [this.#string(source, start)];
    if (/^[[(].*[\])]$/s.test(masked) && this.split(start + 1, end, /$^/)[0]?.[1] === end - 1) {
      return this.split(start + 1, end - 1, /,/).flatMap(([from, to]) => this.#values(from, to));
    }
    if (/^\$?\w+$/.test(masked)) return this.#variable(masked, start);
    if (/^glob\s/.test(masked)) return this.#values(start + 4, end);
    if (HOME.test(source)) return ["~"];
    const given = this.#given(source);
    if (given) return [given.pieces.join(UNKNOWN)];
    if (/\b(getcwd|cwd|pwd)(\(\))?$/.test(masked)) return ["."];

    // What is left is a call, perhaps on a receiver: `os.path.join(a, b)`, `Path(a).glob(b)`.
    let open = end - 1;
    for (let depth = 0; open > start; open--) {
      depth += Number(this.masked[open] === ")") - Number(this.masked[open] === "(");
      if (depth === 0) break;
    }
    const [, receiver = "", name = ""] = /^(?:(.*)\.)?(\w+)$/s.exec(this.masked.slice(start, open)) ?? [];
    if (TEMP.test(name)) return ["/tmp/new"];
    if (name === "split") {
      return this.#values(
        ...receiver === "shlex" ? [open + 1, end - 1] as const : [start, start + receiver.length] as const,
      );
    }
    const isModule = /^(|os|os\.path|path|pathlib|glob|fs|File|Dir|require\("+\))$/.test(receiver);
    const parts = [
      ...isModule ? [] : [[start, start + receiver.length] as [number, number]],
      ...this.split(open + 1, end - 1, /,/),
    ]
      .filter(([from, to]) => !/^\s*\w+\s*=/.test(this.masked.slice(from, to))).map(one);
    if (/^(iterdir|listdir|readdirSync)$/.test(name)) return [name === "iterdir" ? `${parts[0]}/*` : "*"];
    if (name === "walk") return [`${parts[0]}/**`];
    if (name === "rglob") return [parts.join("/**/")];
    return [JOINS.test(name) ? parts.join("/") || "." : UNKNOWN];
  }

  /** The word behind `sys.argv[1]` or `process.env.NAME`. */
  #given(source: string): Word | undefined {
    const [, place, name] =
      /^(?:(?:sys|process)\.argv\[(\d)\]|(?:os\.environ\[|os\.getenv\(|process\.env)\W(\w+)\W*)$/.exec(source) ?? [];
    if (name) return Object.hasOwn(this.#interpreter.env, name) ? this.#interpreter.env[name] : undefined;
    return place
      ? this.#interpreter.operands(["-c", "-e", "-p"]).filter(({ text }) => text !== "-")[Number(place) - 1]
      : undefined;
  }

  #string(source: string, at: number): string {
    const [, prefix, quote] = /^(\w*)("""|'''|.)/.exec(source)!;
    const body = source.slice(prefix.length + quote.length, -quote.length);
    const text = /r/i.test(prefix) ? body : body.replace(/\\(.)/g, (_, char) => char === "n" ? "\n" : char);
    const holes = /f/i.test(prefix) ? /\{([^}]*)\}/g : /(?:[$#]|\$ENV)\{([^}]*)\}/g;
    return text.replace(
      holes,
      (_, inner) => /\bHOME\b|home(dir)?\(/.test(inner) ? "~" : this.#variable(inner, at)[0] ?? UNKNOWN,
    );
  }

  #variable(name: string, before: number): string[] {
    if (!/^\$?\w+$/.test(name) || (this.#searched += this.text.length) > MAX_SEARCHED) return [UNKNOWN];
    const word = `(?<![\\w.])${name.replace("$", "\\$")}`;
    // `for root, folders, files in os.walk(…)` gives a folder first, and names after it.
    if (new RegExp(`for \\w+, *\\w+, *${word} in os\\.walk`).test(this.masked)) return ["*"];
    const setter = new RegExp(`${word}(?:\\s*=(?![=>])|((?:, *\\w+, *\\w+)? (?:in|of) ))`, "g");
    const setters = [...this.masked.matchAll(setter)];
    // In a comprehension, the loop comes after the use.
    const match = setters.findLast(({ index }) => index! < before) ?? setters.find((found) => found[1]);
    if (!match) {
      const loop = new RegExp(`\\.(forEach|map|each)\\b[\\s({|]*(do \\||async )?${word}\\b`).exec(this.masked);
      return loop ? this.#receiver(loop.index) : [TEMP.test(this.masked) ? "/tmp/new" : UNKNOWN];
    }
    const [range] = this.split(match.index! + match[0].length, this.text.length, match[1] ? /:/ : /,/);
    if (!range) return [UNKNOWN];
    const condition = this.masked.slice(...range).search(/ (if|for) /);
    const values = this.#values(range[0], condition < 0 ? range[1] : range[0] + condition);
    // A loop over a folder nearly always picks by the ending: `if name.endswith(".tmp")`.
    const ending = new RegExp(`(?<!not |!)${word}\\.ends[wW]ith\\(["']([\\w.]+)["']\\)`).exec(this.text)?.[1] ?? "";
    return values.map((value) => value.endsWith("*") ? value + ending : value);
  }
}
