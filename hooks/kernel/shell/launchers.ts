import { parseArguments } from "./arguments.ts";
import { pathIn } from "./call.ts";
import { run } from "./command.ts";
import { expandWord, wordsIn } from "./expand.ts";
import { readFd, readFind, readParallel, readXargs } from "./feeders.ts";
import {
  BEFORE_SUBCOMMAND,
  type Launcher,
  LAUNCHERS,
  PACKAGE_PROGRAMS,
  PACKAGE_TOOLS,
  SAME_AS,
  WRAPPERS,
} from "./launcher_table.ts";
import { deeper, newShell, type Place, type Value } from "./reading.ts";
import type { Call } from "./script.ts";
import { inNewShell, joined, readStdinAsCode } from "./shells.ts";

const LAUNCHER_NAMES = Object.keys(LAUNCHERS);

/** Reads the command inside a plain wrapper. Says whether there was one. */
export function unwrap(program: string, args: Value[], outer: Place): boolean {
  const read = program === "xargs" ? readXargs : program === "parallel" ? readParallel : null;
  if (!read && !Object.hasOwn(WRAPPERS, program)) return false;
  const place = deeper(outer, { wrappers: [...outer.wrappers, program] });
  return read ? read(args, place) : launch(WRAPPERS[program], args, place);
}

/** Reads the command that a call starts, if it is a program that does so. */
export function readLaunched(call: Call, args: Value[], place: Place): void {
  const { program } = call;
  if (program === "find") return readFind(call, args, deeper(place));
  if (program === "fd" || program === "fdfind") return readFd(call, args, deeper(place));
  if (program.startsWith("python")) {
    const at = args.findIndex((word) => word.text === "-m" || word.text === "-c" || !word.text.startsWith("-"));
    if (args[at]?.text === "-m") run(args.slice(at + 1), deeper(place));
    return;
  }
  let name = Object.hasOwn(SAME_AS, program) ? SAME_AS[program] : program;
  let rest = args.slice(call.gitOptions.length);
  while (!Object.hasOwn(LAUNCHERS, name)) {
    if (!LAUNCHER_NAMES.some((known) => known.startsWith(`${name} `))) return;
    const { operands } = parseArguments(rest, { valued: BEFORE_SUBCOMMAND, leading: true });
    if (operands.length === 0) return;
    if (/^(pnpm|yarn|bun)$/.test(name) && PACKAGE_TOOLS.test(operands[0].text)) return run(operands, deeper(place));
    name += ` ${operands[0].text}`;
    rest = operands.slice(1);
  }
  const launcher = LAUNCHERS[name];
  const inner = deeper(place, launcher.remote ? { remote: true, shell: newShell(null), env: {} } : {});
  if (name === "git submodule foreach") inner.shell = { ...inner.shell, cwd: null };
  if (!launch(launcher, rest, inner) && name === "ssh") readStdinAsCode([], inner);
}

function launch(launcher: Launcher, args: Value[], place: Place): boolean {
  const { reading } = place;
  const [valued, code, folder, idle] = [launcher.valued, launcher.code, launcher.folder, launcher.idle]
    .map((names) => names?.split(" ") ?? []);
  const grammar = { valued: [...valued, ...code, ...folder], leading: true };
  if (launcher.each) {
    const { operands } = parseArguments(args, { valued });
    for (const word of operands) inNewShell(word.raw, [], place);
    return operands.length > 0;
  }
  let words = launcher.dashes && args.some((word) => word.text === "--") ? parseArguments(args).afterDashes! : null;
  // Options may stand on either side of the launcher's own operands: `ssh host -t cmd`, `su - app -c cmd`.
  for (let rest = args, skip = launcher.skip ?? 0; !words; skip--) {
    reading.spend(rest.length >> 4);
    const { has, values, operands } = parseArguments(rest, grammar);
    if (has(...idle)) return false;
    for (const word of values(...folder)) {
      place.shell = { ...place.shell, cwd: word.known ? pathIn(place.shell.cwd, word.text) : null };
    }
    const codes = values(...code);
    for (const word of codes) inNewShell(word.raw, [], place);
    if (codes.length > 0) return true;
    const split = valued.includes("--split-string") ? values("-S", "--split-string") : [];
    const unpositioned = { ...place, positioned: false };
    if (operands[0]?.text === "-") skip++;
    else if (skip === 0 || operands.length === 0) {
      words = split.flatMap((word) => wordsIn(word.raw)).flatMap((word) => expandWord(word, unpositioned))
        .concat(operands);
    }
    rest = operands.slice(1);
  }

  if (launcher.joins && words.length > 0) return inNewShell(joined(words), [], place), true;
  // `env $(cat .env) npm start` gets its variables from a file.
  const listsVariables = (word: Value, next?: Value): boolean =>
    launcher === WRAPPERS.env && word.pieces.join("") === "" && /^[\w./]/.test(next?.text ?? "") &&
    word.from.some(({ program }) => /^(cat|e?grep|sed|xargs)$/.test(program));
  words = words.filter((word, at, all) => at > 0 || !listsVariables(word, all[1]));
  const start = words.findIndex((word) => !/^\w+=/.test(word.pieces[0]));
  if (start < 0) return false;
  place.env = { ...place.env };
  for (const { raw } of words.slice(0, start)) {
    place.env[raw.slice(0, raw.indexOf("="))] = reading.word(raw.slice(raw.indexOf("=") + 1));
  }
  // A package runner may name a version: `npx rimraf@5`.
  const name = place.parent ? words[start].raw.replace(/(?<=\w)@[\w.^~-]+$/, "") : words[start].raw;
  run([reading.word(PACKAGE_PROGRAMS.get(name) ?? name, words[start].span), ...words.slice(start + 1)], place);
  return true;
}
