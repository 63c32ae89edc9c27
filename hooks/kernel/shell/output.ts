import { basename, dirname } from "pathe";
import { lookUp } from "./parameters.ts";
import type { Place, Value } from "./reading.ts";
import type { Call } from "./script.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "0": "\0", "\\": "\\" };
/** Stands for the letters that `mktemp` picks. */
const RANDOM_LETTERS = "XXXXXXXXXX";

/** What a call prints, as a marked value, or null when only running it would tell. */
export function outputOf(call: Call, args: Value[], place: Place): string | null {
  const line = (text: string | null | undefined): string | null => text ? `${text}\n` : null;
  const [only] = args.length === 1 && args[0].known && !args[0].glob ? args : [];
  switch (call.program) {
    case "":
      return call.name.known ? "" : null;
    case ":":
    case "true":
    case "cd":
    case "set":
    case "export":
      return "";
    case "echo": {
      const start = args.findIndex((word) => !/^-[neE]+$/.test(word.text));
      const flags = args.slice(0, start < 0 ? undefined : start).map((word) => word.text).join("");
      const text = start < 0 ? "" : args.slice(start).map((word) => word.raw).join(" ");
      const shown = flags.includes("e") ? unescaped(text) : text;
      return shown === null || flags.includes("n") ? shown : `${shown}\n`;
    }
    case "printf":
      return formatted(args[0]?.text === "--" ? args.slice(1) : args, place);
    case "cat":
      return args.every((word) => word.text === "-")
        ? place.stdin?.raw ?? null
        : args[0].text === "/dev/null" && only
        ? ""
        : null;
    case "tee":
      return place.stdin?.raw ?? null;
    case "pwd":
      return line(call.cwd);
    case "dirname":
      return line(only && dirname(only.text));
    case "basename":
      return line(only && basename(only.text));
    case "realpath":
      return line(only && call.path(only));
    case "which":
    case "command": {
      const name = args.at(-1);
      return name?.known && args.length <= 2 ? line(`${place.reading.hole("$PATH", [call])}/${name.text}`) : null;
    }
    case "mktemp": {
      const [template] = call.operands(["-p", "--suffix"]);
      const temp = call.option("-p")?.text ?? (lookUp("TMPDIR", place)?.[0] || "/tmp");
      const inTemp = !template || call.hasFlag("-t", "-p", "--tmpdir");
      const name = `${inTemp ? `${temp}/` : ""}${template?.text ?? "tmp."}${RANDOM_LETTERS}`;
      return args.every((word) => word.known) ? line(call.path(name)) : null;
    }
    case "git":
      return call.args.map((word) => word.text).join(" ") === "rev-parse --show-toplevel"
        ? line(rootOf(call.cwd, place))
        : null;
    default:
      return null;
  }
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
