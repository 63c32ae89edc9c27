import { parseArguments } from "./arguments.ts";
import { run } from "./command.ts";
import { MAX_UNROLLED } from "./limits.ts";
import type { Place, Value } from "./reading.ts";
import type { Call } from "./script.ts";
import { inNewShell, joined } from "./shells.ts";

const XARGS_VALUED = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars".split(" ");
const PARALLEL_VALUED = "-a -d -j -n -N -P -S --jobs --max-args --colsep --timeout --delay --joblog --halt".split(" ");

/** Reads the command that `xargs` runs, with its input as arguments. Says whether there was one. */
export function readXargs(args: Value[], place: Place): boolean {
  const { has, values, operands } = parseArguments(args, { valued: XARGS_VALUED, leading: true });
  if (operands.length === 0) return false;
  const mark = values("-I", "-J", "--replace")[0]?.text ?? (has("-i", "--replace") ? "{}" : null);
  const separator = has("-0", "--null") ? /\0/ : mark || has("-d") ? /\n/ : /\s+/;
  const items = has("-a", "--arg-file") ? [place.reading.hole("{}")] : inputItems(separator, place);
  const inner = { ...place, stdin: null, pipedFrom: null };
  if (!mark) run([...operands, ...items.map((item) => place.reading.word(item))], inner);
  else for (const item of items) run(filledIn(operands, mark, item, place), inner);
  return true;
}

/** Reads the command that GNU `parallel` runs for each input. Says whether there was one. */
export function readParallel(args: Value[], place: Place): boolean {
  const { operands } = parseArguments(args, { valued: PARALLEL_VALUED, leading: true });
  if (operands.length === 0) return false;
  const at = operands.findIndex((word) => word.text === ":::");
  const code = joined(at < 0 ? operands : operands.slice(0, at));
  const items = at < 0 ? inputItems(/\n/, place) : operands.slice(at + 1).map((word) => word.raw);
  const inner = { ...place, stdin: null, pipedFrom: null };
  const template = code.includes("{}") ? code.replaceAll("{}", '"$1"') : `${code} "$1"`;
  for (const item of items) inNewShell(code ? template : item, ["sh", item], inner);
  return true;
}

/** Reads the commands of `find -exec`, where `{}` stands for what the find matches. */
export function readFind(call: Call, args: Value[], place: Place): void {
  for (let at = 0; at < args.length; at++) {
    const action = args[at].text;
    if (!/^-(exec|ok)(dir)?$/.test(action)) continue;
    const start = ++at;
    while (at < args.length && args[at].text !== ";" && !(args[at].text === "+" && args[at - 1].text === "{}")) at++;
    const shell = action.endsWith("dir") ? { ...place.shell, cwd: null } : place.shell;
    run(filledIn(args.slice(start, at), "{}", place.reading.hole("{}", [call]), place), { ...place, shell });
  }
}

/** Reads the command of `fd -x`, and leaves the call only the arguments of its search. */
export function readFd(call: Call, args: Value[], place: Place): void {
  const at = args.findIndex(({ text }) => /^(-[xX]|--exec(-batch)?)$/.test(text));
  if (at < 0) return;
  call.args = args.slice(0, at);
  const words = args.slice(at + 1).filter(({ text }) => text !== ";");
  if (!words.some(({ text }) => text.includes("{"))) words.push(place.reading.word("{}"));
  run(filledIn(words, "{}", place.reading.hole("{}", [call]), place), place);
}

function inputItems(separator: RegExp, { stdin, pipedFrom, reading }: Place): string[] {
  const items = stdin?.known && !/["'\\]/.test(stdin.text) ? stdin.raw.split(separator).filter(Boolean) : null;
  return items && items.length <= MAX_UNROLLED ? items : [reading.hole("{}", pipedFrom ? [pipedFrom] : stdin?.from)];
}

function filledIn(words: Value[], mark: string, item: string, { reading }: Place): Value[] {
  return words.map((word) => {
    const parts = word.raw.split(mark);
    reading.spend(0, parts.length * item.length);
    return parts.length > 1 ? reading.word(parts.join(item)) : word;
  });
}
