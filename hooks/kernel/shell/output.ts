import { basename, dirname } from "pathe";
import { RANDOM_LETTERS } from "./call.ts";
import { lookUp } from "./parameters.ts";
import type { Place, Value } from "./reading.ts";
import type { Call } from "./script.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "0": "\0", "\\": "\\" };

/** Gives a marked value, or nothing when only running the call would tell. */
type Output = (call: Call, args: Value[], place: Place) => string | null | undefined;

const SILENT = ": true cd set export local readonly unset mkdir touch chmod".split(" ");
const silent: Output = (_, args) => args.some(({ text }) => text === "-v") ? null : "";

/** What programs print, for the few whose output follows from their arguments. */
export const OUTPUTS: ReadonlyMap<string, Output> = new Map(Object.entries<Output>({
  // `$(< file)` is the file's text.
  "": (call) => call.name.known && !call.redirects.some(({ operator }) => operator === "<") ? "" : null,
  ...Object.fromEntries(SILENT.map((program) => [program, silent])),
  echo(_, args) {
    const start = args.findIndex((word) => !/^-[neE]+$/.test(word.text));
    const flags = args.slice(0, start < 0 ? undefined : start).map((word) => word.text).join("");
    const text = start < 0 ? "" : args.slice(start).map((word) => word.raw).join(" ");
    const shown = flags.includes("e") ? unescaped(text) : text;
    return shown === null || flags.includes("n") ? shown : `${shown}\n`;
  },
  printf: (_, args, place) => formatted(args[0]?.text === "--" ? args.slice(1) : args, place),
  cat(_, args, { stdin }) {
    if (args.every((word) => word.text === "-")) return stdin?.raw;
    return args.length === 1 && args[0].text === "/dev/null" ? "" : null;
  },
  tee: (_call, _args, { stdin }) => stdin?.raw,
  pwd: (call) => line(call.cwd),
  dirname: (_, args) => ofOnlyPath(args, dirname),
  basename: (_, args) => ofOnlyPath(args, basename),
  realpath: (call, args) => ofOnlyPath(args, (path) => call.path(path)),
  which: programPath,
  command: programPath,
  mktemp(call, args, place) {
    const [template] = call.operands(["-p", "--suffix"]);
    const temp = call.option("-p")?.text ?? (lookUp("TMPDIR", place)?.[0] || "/tmp");
    const inTemp = !template || call.hasFlag("-t", "-p", "--tmpdir");
    const name = `${inTemp ? `${temp}/` : ""}${template?.text ?? "tmp."}${RANDOM_LETTERS}`;
    return args.every((word) => word.known) ? line(call.path(name)) : null;
  },
  npm: (call, _, { reading }) => call.is("npm", "pack") ? `${reading.hole("$package", [call])}.tgz\n` : null,
  git({ args, cwd }, _, place) {
    const typed = args.map((word) => word.text).join(" ");
    if (/^(add|(init|clone|commit|checkout)\b.* (-q|--quiet))/.test(typed)) return "";
    return typed === "rev-parse --show-toplevel" ? line(rootOf(cwd, place)) : null;
  },
}));

function line(text: string | null): string | null {
  return text ? `${text}\n` : null;
}

function ofOnlyPath(args: Value[], change: (path: string) => string | null): string | null {
  return args.length === 1 && args[0].known && !args[0].glob ? line(change(args[0].text)) : null;
}

function programPath(call: Call, args: Value[], { reading }: Place): string | null {
  const name = args.at(-1);
  return name?.known && args.length <= 2 ? line(`${reading.hole("$PATH", [call])}/${name.text}`) : null;
}

function rootOf(cwd: string | null, { reading: { around } }: Place): string | null {
  for (let folder = cwd; folder !== null; folder = dirname(folder) === folder ? null : dirname(folder)) {
    // In a linked worktree, .git is a file.
    if ((around.readScript(`${folder}/.git/HEAD`) ?? around.readScript(`${folder}/.git`)) !== null) return folder;
  }
  return null;
}

function unescaped(text: string): string | null {
  const escapes = text.match(/\\(0\d|.)/gs) ?? [];
  if (escapes.some((escape) => !(escape.slice(1) in ESCAPES))) return null;
  return text.replace(/\\(.)/gs, (_, char) => ESCAPES[char]);
}

function formatted([format, ...values]: Value[], { reading }: Place): string | null {
  const pattern = format?.known && format.text !== "-v" ? unescaped(format.text) : null;
  if (pattern === null || pattern.replace(/%[s%]/g, "").includes("%")) return null;
  let text = "";
  let next = 0;
  do {
    reading.spend(1, pattern.length);
    text += pattern.replace(/%[s%]/g, (directive) => directive === "%%" ? "%" : values[next++]?.raw ?? "");
  } while (next > 0 && next < values.length);
  return text;
}
