import { parseArguments } from "./arguments.ts";
import { MAX_COMMAND_LENGTH, MAX_SCRIPT_FILES } from "./limits.ts";
import { cannotSee, computed, inFile, newShell, type Place, type Value } from "./reading.ts";
import type { Call, Word } from "./script.ts";
import { inSubshell, walkText } from "./walk.ts";

const SHELL = /^(ba|z|da|k|a|mk|fi)?sh$/;
const SHELL_SHEBANG = /^#!.*\b(ba|z|da|k|a|mk)?sh\b/;
// Installed programs are not the command's own scripts, and most are large binaries.
const INSTALLED = /^\/(usr|bin|sbin|opt|nix|snap)\/|\/(node_modules|\.?venv|target)\//;

/** Reads the code that a shell, `eval`, `source` or a script's own name runs. Says whether the call is one of these. */
export function readShellCode(call: Call, args: Value[], place: Place): boolean {
  const { program, name } = call;
  if (program === "eval") walkText(joined(args), place);
  else if (program === "source" || program === ".") {
    if (args[0]) {
      readFile(args[0], call, place, (text, inner) => {
        inner.shell.variables.set("BASH_SOURCE", [args[0].raw]);
        walkText(text, inner);
        inner.shell.left = false;
      });
    }
  } else if (SHELL.test(program)) readShell(call, args, place);
  else if (
    name.text.includes("/") && /\/[^/.]+$|\/.*\.(ba|z)?sh$/.test(name.text) &&
    !INSTALLED.test(call.path(name) ?? "/bin/")
  ) {
    readFile(name, call, place, (text, inner) => {
      const isShell = text.startsWith("#!") ? SHELL_SHEBANG.test(text) : name.text.endsWith("sh");
      if (isShell) inNewShell(text, [name.text, ...args.map((word) => word.raw)], inner);
    });
    return false;
  } else return false;
  return true;
}

/** The words as one line of shell code, as `eval` and `ssh` make it. */
export function joined(words: Value[]): string {
  return words.map((word) => word.raw).join(" ");
}

/** Reads code in a new shell process, which inherits only what is exported. `parameters` start at `$0`. */
export function inNewShell(code: string, [zero = "sh", ...parameters]: string[], place: Place): void {
  const { cwd, cwdIfCdFails, functions, variables, exported } = place.shell;
  const shell = { ...newShell(cwd), cwdIfCdFails, functions, exported: [...exported, ...Object.keys(place.env)] };
  for (const name of exported) shell.variables.set(name, variables.get(name) ?? []);
  for (const [name, word] of Object.entries(place.env)) shell.variables.set(name, [word.raw]);
  shell.variables.set("@", parameters).set("0", [zero]).set("BASH_SOURCE", [zero]);
  inSubshell({ ...place, shell, env: {} }, (inner) => walkText(code, inner));
}

/** Reads what a shell gets on its standard input as its program. */
export function readStdinAsCode(parameters: string[], place: Place): void {
  const { stdin, pipedFrom, parent } = place;
  if (!stdin || !parent) return;
  const inner = { ...place, stdin: null, pipedFrom: null };
  const start = (code: string, at: Place): void => inNewShell(code, ["sh", ...parameters], at);
  const file = parent.redirects.findLast((redirect) => redirect.descriptor === 0)?.target ??
    (pipedFrom?.program === "cat" && pipedFrom.args.length === 1 ? pipedFrom.args[0] : null);
  if (file) readFile(file, parent, inner, start);
  else start(stdin.raw, inner);
}

function readShell(call: Call, args: Value[], place: Place): void {
  const { has, operands } = parseArguments(args, { valued: ["-o", "-O", "--rcfile", "--init-file"], leading: true });
  const raw = operands.map((word) => word.raw);
  if (has("-n", "--version", "--help")) return;
  if (has("-c")) inNewShell(raw[0] ?? "", raw.slice(1), place);
  else if (has("-s") || raw.length === 0) readStdinAsCode(raw, place);
  else if (raw[0] === "-" || raw[0] === "/dev/stdin") readStdinAsCode(raw.slice(1), place);
  else readFile(operands[0], call, place, (text, inner) => inNewShell(text, raw, inner));
}

function readFile(name: Word, call: Call, place: Place, read: (text: string, place: Place) => void): void {
  const { scriptFiles, written, around } = place.reading;
  if (!name.known && name.pieces.at(-1) === "") return computed(place, "the script", name, call.args);
  const file = name.glob ? null : call.path(name);
  if (file === null || place.active.includes(file)) return;
  inFile(file, { ...place, active: [...place.active, file] }, (inner) => {
    if (!scriptFiles.has(file) && scriptFiles.size >= MAX_SCRIPT_FILES) {
      return cannotSee(inner, "too-large", `it runs more than ${MAX_SCRIPT_FILES} script files`);
    }
    const text = written.has(file) ? written.get(file) : around.readScript(file);
    if (!text) return;
    scriptFiles.add(file);
    if (text.length > MAX_COMMAND_LENGTH) cannotSee(inner, "too-large", "the script is over 1 MB");
    else read(text.replace(/^\uFEFF|\r(?=\n)/g, ""), inner);
  });
}
