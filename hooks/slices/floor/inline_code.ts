/** Finds the deletes, writes, reads and shell commands in code such as `python -c`, as calls that any rule can judge. */
import { normalize } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { showsRead } from "./inline_output.ts";
import { storeCommandAt } from "./inline_stores.ts";
import { Code, UNKNOWN } from "./inline_values.ts";
import { MAX_INLINE_CALLS } from "./limits.ts";
import { callsUnder, quoted } from "./stand_ins.ts";

type Action = "rm -r" | "rm" | "tee" | "cat" | "open" | "sh" | "cd" | "cp" | "mv";

/** Functions by what they do to their first argument. `remove` and `run` are common names, so they need their module. */
const FUNCTIONS: [RegExp, Action][] = [
  [
    /(^|\.|::)(rmtree|remove_tree|rm_rf?|remove_dir|remove_entry|rmSync|rmdirSync|removeSync|emptyDirSync|rimraf(Sync|\.sync)?)$/,
    "rm -r",
  ],
  [/^(rm|Deno\.remove|(f|fs|fse|fsp|promises|fs\.promises)\.(rm|remove))$/, "rm -r"],
  [/(^|\.)(unlink|unlinkSync)$|^((os\.)?remove|File\.delete|FileUtils\.rm(_f)?)$/, "rm"],
  [
    /(^|\.)(write(Text)?File(Sync)?|truncateSync|write_text|write_bytes|file_put_contents)$|^(File|Bun|IO)\.write$|^os\.truncate$/,
    "tee",
  ],
  [
    /(^|\.)(read(Text)?File(Sync)?|read_text|read_bytes|file_get_contents|dotenv_values)$|^(File|IO)\.read(lines)?$|^Bun\.file$/,
    "cat",
  ],
  [/^((io|codecs|File)\.|\.)?open$/, "open"],
  [/^(shutil\.copy(2|file)?|FileUtils\.cp)$|(^|\.)copyFile(Sync)?$/, "cp"],
  [/^(os\.(replace|rename)|shutil\.move|File\.rename|FileUtils\.mv)$|(^|\.)renameSync$/, "mv"],
  [
    /^(os\.(system|popen)|(subprocess|sp)\.\w+|system|shell_exec|passthru|(cp|child_process)\.(exec|spawn))$|(^|\.)(exec|execFile|spawn)Sync$/,
    "sh",
  ],
  [/^((os|process|Dir|Deno)\.)?chdir$/, "cd"],
];
const IMPORTED = /(?:require|import|__import__)\(["'](?:node:)?(\w+)[\w/-]*["']\)+$/;
/** `import rmtree as wipe`, `const { rmSync: wipe }`. */
const RENAMED = /\b(rmtree|remove|unlink|\w{1,20}Sync)(?: as |: ?)(\w+)/g;
/** Methods of a path object, which act on what comes before them. */
const ON_RECEIVER = /\.(unlink|write_text|write_bytes|read_text|read_bytes)$/;

/** The calls that an interpreter's inline code amounts to. */
export async function callsInCode(interpreter: Call, source: string, hook: Hook): Promise<Call[]> {
  const { program } = interpreter;
  if (!/^(pwsh|powershell|cmd)$/.test(program)) {
    return callsUnder(interpreter, asShell(new Code(source, interpreter)), hook);
  }
  const { readPowerShell } = await import("../../kernel/shell/powershell.ts");
  return callsUnder(interpreter, program === "cmd" ? `cmd /c ${source}` : source, hook, readPowerShell);
}

function asShell(code: Code): string {
  const steps: { action: Action; words: string[]; folder?: string; isUnseen?: boolean }[] = [];
  const renamed = new Map([...code.masked.matchAll(RENAMED)].map(([, name, alias]) => [alias, name]));
  const startsProcesses = code.text.includes("child_process");
  // Perl and Ruby need no brackets: `unlink glob "*.ts"`.
  for (const match of code.masked.matchAll(/(?<![\w.:$])([\w.:]+)(?:\(|[ ]+(?=["$<]|glob\b))/g)) {
    const [, module = ""] = IMPORTED.exec(code.text.slice(Math.max(0, match.index! - 60), match.index)) ?? [];
    const typed = module + match[1];
    const name = renamed.get(typed) ?? (/^(exec|spawn)$/.test(typed) && startsProcesses ? `cp.${typed}` : typed);
    const action = FUNCTIONS.find(([pattern]) => pattern.test(name))?.[1];
    const start = match.index! + match[0].length;
    if (steps.length >= MAX_INLINE_CALLS) break;
    if (!action) {
      const command = storeCommandAt(code, name, start);
      if (command) steps.push({ action: "sh", words: command });
      continue;
    }
    const onReceiver = ON_RECEIVER.test(name) && !/^(os|fs|fsp|File|fs\.promises)\.\w+$/.test(name) &&
      (!name.endsWith("unlink") || /^\s*(\)|missing_ok)/.test(code.masked.slice(start, start + 20)));
    const receiver = onReceiver || name === ".open" ? [code.receiverAt(match.index! + match[1].lastIndexOf("."))] : [];
    const args = [...receiver, ...code.argumentsAt(start)];
    const step = action === "open"
      ? opened(args, code.text.slice(start, start + 300))
      : { action, words: wordsOf(action, args) };
    const isUnseen = step.action === "cat" && step.words.some((word) => /(^|\/)\.env/.test(word)) &&
      !showsRead(code, match.index!);
    steps.push({ ...step, isUnseen, folder: action === "sh" ? code.optionAt(start, "cwd") : undefined });
  }
  for (const command of code.backticks) steps.push({ action: "sh", words: [command] });
  const read = new Set(steps.flatMap(({ action, words }) => action === "cat" ? words.map(normalize) : []));
  return steps.map(({ action, words, folder, isUnseen }) => {
    if (isUnseen) return "";
    if (action === "cp" || action === "mv") {
      return read.has(normalize(words[1] ?? ""))
        ? ""
        : `${action} -- ${words.map((word) => quoted(word, true)).join(" ")}`;
    }
    if (action === "sh") {
      return `(${folder ? `cd ${quoted(folder, true)} && ` : ""}${
        words.length === 1 ? `eval ${quoted(words[0], false)}` : words.map((word) => quoted(word, false)).join(" ")
      })`;
    }
    // Code that reads a file and also writes it is editing it. One unknown file is not worth a question.
    const edits = (word: string): boolean => action === "tee" && read.has(normalize(word));
    const paths = words.filter((word) => action === "rm -r" || action === "cd" || !word.startsWith(UNKNOWN));
    const line = (program: string, list: string[]): string =>
      list.length > 0 ? `${program} -- ${list.map((path) => quoted(path, true)).join(" ")}\n` : "";
    return line(action, paths.filter((path) => !edits(path))) + line("sponge", paths.filter(edits));
  }).join("\n");
}

function wordsOf(action: Action, args: string[][]): string[] {
  const known = args.slice(1).filter((values) => values.some((value) => value !== UNKNOWN));
  // `spawnSync("rm", ["-rf", "a"])` and `system("rm", "-rf", "a")` spread a command over their arguments.
  if (action === "cp" || action === "mv") return args.slice(0, 2).map(([value = UNKNOWN]) => value);
  return [...args[0] ?? [], ...action === "sh" || action === "rm" ? known.flat() : []];
}

function opened(args: string[][], source: string): { action: Action; words: string[] } {
  // Perl: open(my $fh, ">", "file") and open(F, ">file").
  const [, perlMode, perlPath] = /^([<>]+)\s*(.*)/.exec(args[1]?.[0] ?? "") ?? [];
  const mode = perlMode ?? /^[^)]*mode\s*=\s*["'](\w+)/.exec(source)?.[1] ?? args[1]?.[0] ?? "r";
  const words = perlMode ? perlPath ? [perlPath] : args[2] ?? [] : args[0] ?? [];
  return /^(w|>$)/.test(mode)
    ? { action: "tee", words }
    : { action: "cat", words: /^(a|x|>>)/.test(mode) ? [] : words };
}
