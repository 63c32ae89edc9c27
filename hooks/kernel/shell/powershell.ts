import { pathIn } from "./call.ts";
import { type Bound, type Cmdlet, CMDLETS, FILE_METHODS, SWITCHES, VALUED } from "./cmdlets.ts";
import { run } from "./command.ts";
import { lookUp } from "./parameters.ts";
import { splitAt, type Token, tokensOf } from "./powershell_tokens.ts";
import { readWithinLimits } from "./read.ts";
import { deeper, GLOB, type Place } from "./reading.ts";
import type { Script, Surroundings } from "./script.ts";
import { capture } from "./walk.ts";

const PIECE = /@'\r?\n([^]*?)\r?\n'@|'((?:[^']|'')*)'|@"\r?\n([^]*?)\r?\n"@|"((?:[^"`]|`[^]|"")*)"|((?:`[^]|[^'"])+)/g;
const EXPANSION = /`([^])|\$\(((?:[^()]|\([^()]*\))*)\)|\$\{([^}]*)\}|\$((?:env:)?\w+)/gi;

/**
 * Finds the programs that a PowerShell command would run. Cmdlets that touch files come out as the POSIX programs that
 * do the same (`Remove-Item -Recurse x` is `rm -r -- x`), so one set of rules serves both shells. It never throws.
 */
export function readPowerShell(text: string, around: Surroundings): Script {
  return readWithinLimits(
    text,
    around,
    (clean, start) => readStatements(tokensOf(clean), { ...start, positioned: false }),
  );
}

function readCode(code: string, place: Place): void {
  place.reading.spend(1, code.length);
  readStatements(tokensOf(code), deeper(place));
}

function readStatements(tokens: Token[], place: Place): void {
  const flowing = tokens.filter((token, at) => token !== "\n" || tokens[at - 1] !== "|");
  for (const statement of splitAt(flowing, ";", "\n", "&&", "||")) {
    const [first, second] = statement;
    const [, name, rest] = typeof first === "string" && /^\$([\w:]+)(?:=([^]*))?$/.exec(first) || [];
    if (name && (rest !== undefined || second === "=")) {
      const value = [...rest ? [rest] : [], ...statement.slice(rest === undefined ? 2 : 1)];
      place.shell.variables.set(variableName(name), valuesOf({ open: "(", tokens: value }, place));
    } else readPipeline(statement, place);
  }
}

function readPipeline(tokens: Token[], start: Place): void {
  const { reading } = start;
  const stages = splitAt(tokens, "|");
  let place = start;
  for (const stage of stages.slice(0, -1)) {
    const stdin = reading.word(capture(place, "", (inner) => readCommand(stage, inner)));
    place = { ...start, stdin, pipedFrom: stdin.from[0] ?? reading.calls.at(-1) ?? null };
  }
  if (stages.length > 0) readCommand(stages.at(-1)!, place);
}

function readCommand(all: Token[], outer: Place): void {
  const { reading, shell } = outer;
  const place = { ...outer, redirects: [...outer.redirects] };
  const tokens: Token[] = [];
  for (let at = 0; at < all.length; at++) {
    const [, descriptor, operator, copy] = /^([\d*]?)(>>?)(&\d)?$/.exec(String(all[at])) ?? [];
    if (!operator) tokens.push(all[at]);
    else if (!copy && all[++at] && all[at] !== "$null") {
      const target = reading.word(asPath(valuesOf(all[at], outer)[0] ?? "", outer));
      const path = target.known ? pathIn(shell.cwd, target.text) : null;
      place.redirects.push({
        operator: operator as ">" | ">>",
        descriptor: Number(descriptor) || 1,
        target,
        path,
        shared: false,
      });
    }
  }
  const called = tokens[0] === "&" || tokens[0] === ".";
  const [head, ...rest] = called ? tokens.slice(1) : tokens;
  const start = (words: string[]): void => run(words.map((word) => reading.word(word)), place);
  const values = (list: Token[]): string[] => list.flatMap((token) => valuesOf(token, place));
  if (head === undefined) return;
  if (typeof head !== "string" && head.open.endsWith("{")) return void values([head, ...rest]);
  if (!called && (typeof head !== "string" || /^['"$@\d]/.test(head))) {
    return start(["echo", ...values([head, ...rest])]);
  }

  const program = values([head])[0] ?? "";
  const name = program.toLowerCase().replace(/\.exe$/, "");
  const cmdlet = CMDLETS.find(({ names }) => names.split(" ").includes(name));
  const method = FILE_METHODS.find(([pattern]) => pattern.test(name));
  if (cmdlet) {
    const bound = bind(cmdlet, rest, place);
    if (bound.has("value")) place.stdin = reading.word(`${bound.get("value")!.join("\n")}\n`);
    if (!bound.has("whatif")) start(cmdlet.posix(bound));
  } else if (method) start([...method[1], asPath(values(rest)[0] ?? "", place)]);
  else if (name === "foreach" && typeof rest[0] === "object" && rest[0].open === "(") {
    const [variable, , ...list] = rest[0].tokens;
    for (const value of valuesOf({ open: "(", tokens: list }, place)) {
      shell.variables.set(variableName(String(variable).slice(1)), [value]);
      values(rest.slice(1));
    }
  } else if (/^(iex|invoke-expression)$/.test(name)) {
    const code = reading.word(values(rest)[0] ?? place.stdin?.raw ?? "");
    if (code.known) readCode(code.text, { ...place, stdin: null, pipedFrom: null });
    else start(["eval", code.raw]);
  } else if (/^(pwsh|powershell|cmd)$/.test(name)) {
    const words = values(rest);
    const at = words.findIndex((word) => /^(-c|-command|\/c)$/i.test(word));
    const code = words.slice(at + 1).map((word, _, all) => all.length > 1 && /\s/.test(word) ? `'${word}'` : word).join(
      " ",
    );
    if (at >= 0) readCode(name === "cmd" ? fromCmd(code) : code, place);
  } else start([/^[\w-]+$/.test(name) ? name : program, ...values(rest).map((word) => word.replace(/^\.\\/, "./"))]);
}

/** Spells the switches and variables of cmd.exe's `del` and `rd` as PowerShell does. */
function fromCmd(code: string): string {
  return code.replace(/ \/s\b/gi, " -Recurse").replace(/ \/[qf]\b/gi, "").replace(/%(\w+)%/g, "$${env:$1}")
    .replace(/(?<!&)&(?!&)/g, ";");
}

function bind(cmdlet: Cmdlet, tokens: Token[], place: Place): Bound {
  const bound: Bound = new Map();
  const unnamed: string[][] = [];
  let open: string[] | null = null;
  let last: string[] = [];
  for (const token of tokens) {
    const [, given, inline] = /^-(\w+)(?::([^]*))?$/.exec(String(token)) ?? [];
    if (token === ",") open = last;
    else if (given) {
      const prefix = given.toLowerCase().replace(/^(rf|fr)$/, "recurse");
      const name = [...SWITCHES, ...VALUED].find((known) => known.startsWith(prefix)) ?? prefix;
      if (inline !== "$false") bound.set(name, last = inline && VALUED.includes(name) ? valuesOf(inline, place) : []);
      open = VALUED.includes(name) && !inline ? last : null;
    } else {
      if (!open) unnamed.push(open = []);
      (last = open).push(...valuesOf(token, place));
      open = null;
    }
  }
  const free = cmdlet.positional.filter((name) => !bound.has(name) && !(name === "path" && bound.has("literalpath")));
  unnamed.forEach((list, at) => {
    const name = free[Math.min(at, free.length - 1)];
    bound.set(name, [...bound.get(name) ?? [], ...list]);
  });
  const takesInput = /^(remove|move|copy)-item|^get-content/.test(cmdlet.names) && !bound.has("literalpath");
  if (takesInput && !bound.has("path") && place.stdin) bound.set("path", piped(place));
  for (const name of ["path", "filepath", "literalpath", "destination", "include", "filter"]) {
    const wild = (value: string): string => name !== "literalpath" && /[*?]/.test(value) ? value + GLOB : value;
    if (bound.has(name)) bound.set(name, bound.get(name)!.map((value) => wild(asPath(value, place))));
  }
  return bound;
}

function piped({ stdin, pipedFrom, reading }: Place): string[] {
  return stdin?.known ? stdin.text.trim().split(/\s+/) : [reading.hole("$_", pipedFrom ? [pipedFrom] : [])];
}

function asPath(value: string, place: Place): string {
  return value.replace(/^~(?=[\\/]|$)/, () => place.reading.around.home).replaceAll("\\", "/");
}

function variableName(name: string): string {
  return name.replace(/^env:/i, "").toUpperCase().replace(/^USERPROFILE$/, "HOME");
}

function variable(name: string, place: Place): string[] {
  if (/^(_|psitem)$/i.test(name)) return piped(place);
  return lookUp(variableName(name), place) ?? [place.reading.hole(`$${name}`)];
}

function valuesOf(token: Token, outer: Place): string[] {
  if (token === ",") return [];
  const place = deeper(outer, { redirects: [] });
  if (typeof token === "string") {
    const [, name] = /^\$((?:env:)?\w+)(?:\.(?:FullName|Path))?$/i.exec(token) ?? [];
    if (name) return variable(name, place);
    return [
      token.replace(PIECE, (_, hereText, single, hereCode, double, bare) =>
        hereText ?? single?.replaceAll("''", "'") ??
          expanded(hereCode ?? double?.replaceAll('""', '"') ?? bare, place)),
    ];
  }
  if (token.open.endsWith("{")) {
    if (token.open === "{") readStatements(token.tokens, { ...place, printed: null, branch: { outer: place.branch } });
    return [];
  }
  const isList = token.tokens.every((item) => typeof item === "object" || /^['"$@,\n\d]/.test(item));
  if (isList) return token.tokens.flatMap((item) => item === "\n" ? [] : valuesOf(item, place));
  return [capture(place, "", (inner) => readStatements(token.tokens, inner)).trimEnd()];
}

function expanded(text: string, place: Place): string {
  return text.replace(EXPANSION, (_, escaped, code, braced, plain) => {
    if (escaped) return { n: "\n", t: "\t" }[escaped as string] ?? escaped;
    const values = code === undefined
      ? variable(braced ?? plain, place)
      : valuesOf({ open: "(", tokens: tokensOf(code) }, place);
    const value = values.join(" ");
    place.reading.spend(1, value.length);
    return value;
  });
}
