import { parse } from "unbash";
import type { AndOr, Command, CompoundList, For, If, ParsedScript, Pipeline, PipelineNode, Select } from "unbash";
import { runCommand, withRedirects } from "./command.ts";
import { expandWord, readSubstitutions } from "./expand.ts";
import { afterTest } from "./file_tests.ts";
import { MAX_CHOICES, MAX_STEPS, MAX_UNROLLED } from "./limits.ts";
import { cannotSee, deeper, forked, MARKED, type Place } from "./reading.ts";

/** Reads shell code that is not written in the command itself, such as the argument of `eval`. */
export function walkText(text: string, place: Place): void {
  place.reading.spend(1, text.length);
  walkScript(parse(text), deeper(place, { positioned: false, span: null }));
}

/** Reads a parsed script, as far as it parsed. */
export function walkScript(script: ParsedScript, place: Place): void {
  const error = script.errors?.[0]?.message;
  if (error?.includes("depth")) deeper({ ...place, depth: Infinity });
  if (error) cannotSee(place, "syntax", `it does not parse (${error.slice(0, 80)})`);
  walkStatements(script, place);
}

/** Runs `read` in a shell of its own, and then that shell's traps. */
export function inSubshell(outer: Place, read: (place: Place) => void): void {
  const place = forked(outer);
  place.shell.traps = [];
  read(place);
  for (const code of place.shell.traps) walkText(code, place);
}

/** Runs `read` in a subshell, and gives what it prints: a hole shown as `shown`, unless all of it is known. */
export function capture(place: Place, shown: string, read: (place: Place) => void): string {
  const printed: string[] = [];
  inSubshell({ ...place, printed }, read);
  const text = printed.join("");
  const word = place.reading.word(text);
  // One `echo` of a partly known value keeps its known parts.
  const isBlind = printed.length > 1 ? !word.known : !word.known && word.pieces.join("") === "";
  return isBlind ? place.reading.hole(shown || word.text, word.from) : text;
}

function walkStatements(list: Pick<CompoundList, "commands">, place: Place): void {
  for (const { command, background } of list.commands) {
    if (background) inSubshell(inBranch(place), (subshell) => walk(command, subshell));
    else walk(command, place);
  }
}

/** Reads one command of any kind. */
export function walk(node: PipelineNode | AndOr | CompoundList, place: Place): void {
  place.reading.spend(1);
  switch (node.type) {
    case "Command":
      return place.reading.choices.size > 0 ? walkChoices(node, place) : runCommand(node, place);
    case "CompoundList":
      return walkStatements(node, deeper(place));
    case "AndOr":
      return walkChain(node, place);
    case "Pipeline":
      return walkPipeline(node, place);
    case "Redirected":
      return walk(node.command, withRedirects(node.redirects, place, true));
    case "BraceGroup":
      return walk(node.body, place);
    case "Subshell":
    case "Coproc":
      return inSubshell(place, (subshell) => walk(node.body, subshell));
    case "If": {
      const tested = (arm: Pick<If, "clause">, succeeded: boolean, inner: Place): Place =>
        afterTest(arm.clause.commands.at(-1)?.command, succeeded, inner);
      const arms = [node, ...node.elif].map((arm) => (inner: Place) => walk(arm.then, tested(arm, true, inner)));
      const { cwdIfCdFails } = place.shell;
      walk(node.clause, place);
      place.shell.cwdIfCdFails = cwdIfCdFails;
      for (const { clause } of node.elif) walk(clause, inBranch(place));
      return oneOf(place, [...arms, (inner) => node.else && walk(node.else, tested(node, false, inner))]);
    }
    case "Case":
      readSubstitutions(node.word, place);
      for (const item of node.items) for (const pattern of item.pattern) readSubstitutions(pattern, place);
      return oneOf(place, [...node.items.map((item) => (inner: Place) => walk(item.body, inner)), () => {}]);
    case "While":
      walk(node.clause, place);
      return maybe(place, (inner) => walk(node.body, inner));
    case "For":
    case "Select":
      return walkLoop(node, place);
    case "ArithmeticFor":
      for (const part of [node.initialize, node.test, node.update]) if (part) readSubstitutions(part, place);
      return maybe(place, (inner) => walk(node.body, inner));
    case "Function":
      place.reading.spend(Object.keys(place.shell.functions).length >> 4);
      place.shell.functions = {
        ...place.shell.functions,
        [node.name.value]: { body: node.body, positioned: place.positioned, file: place.file },
      };
      return;
    default:
      return readSubstitutions(node, place);
  }
}

function inBranch(place: Place): Place {
  return { ...place, branch: { outer: place.branch } };
}

function maybe(place: Place, read: (place: Place) => void): void {
  oneOf(place, [read, () => {}]);
}

/** Reads each arm from the same state. Afterwards, whatever the arms leave different is not known. */
function oneOf(place: Place, arms: ((place: Place) => void)[]): void {
  const { shell, reading } = place;
  place.printed?.push(reading.hole(""));
  const [first, ...others] = arms.map((read) => {
    const inner = forked(inBranch(place));
    inner.shell.left = false;
    read(inner);
    return inner.shell;
  }).filter((end) => !end.left);
  if (!first) return;
  for (const other of others) {
    if (other.cwd !== first.cwd) first.cwd = null;
    for (const name of new Set([...first.variables.keys(), ...other.variables.keys()])) {
      const [a, b] = [first.variables.get(name), other.variables.get(name)];
      if (a === b || a?.join("\0") === b?.join("\0")) continue;
      const hole = reading.hole(`$${name}`, reading.word(`${a ?? ""}${b ?? ""}`).from);
      first.variables.set(name, [hole]);
      const choices = [
        ...new Set([a, b].flatMap((value) => value?.length === 1 ? reading.choices.get(value[0]) ?? value : hole)),
      ];
      if (choices.length <= MAX_CHOICES && !MARKED.test(choices.join(""))) reading.choices.set(hole, choices);
    }
  }
  Object.assign(shell, first, { left: shell.left });
}

/** After `if …; then PM=pnpm; else PM=npm; fi`, reads `$PM test` once for each value. */
function walkChoices(node: Command, place: Place): void {
  const { reading, shell } = place;
  const choicesOf = (name: string): string[] | undefined => reading.choices.get(shell.variables.get(name)?.[0] ?? "");
  const words = [node.name, ...node.args].map((word) => word?.text).join(" ");
  const name = words.match(/(?<=\$\{?)\w+/g)?.find(choicesOf);
  if (!name || reading.steps > MAX_STEPS / 100) return runCommand(node, place);
  oneOf(
    place,
    choicesOf(name)!.map((value) => (inner) => {
      inner.shell.variables.set(name, [value]);
      walk(node, inner);
    }),
  );
}

function walkChain({ commands, operators }: AndOr, start: Place): void {
  const { shell } = start;
  const before = shell.cwdIfCdFails;
  let after = before;
  let place = start;
  commands.forEach((command, at) => {
    if (operators[at - 1] === "||") {
      // `cd x || exit` has dealt with the failure.
      after = before;
      place = start;
      maybe(place, (inner) => walk(command, at === 1 ? afterTest(commands[0], false, inner) : inner));
    } else walk(command, place = at === 0 ? place : afterTest(commands[at - 1], true, inBranch(place)));
    if (shell.cwdIfCdFails !== before) after = shell.cwdIfCdFails;
    shell.cwdIfCdFails = before;
  });
  shell.cwdIfCdFails = after;
}

function walkPipeline({ commands }: Pipeline, start: Place): void {
  if (commands.length === 1) return walk(commands[0], start);
  const { reading } = start;
  let place = start;
  commands.forEach((command, at) => {
    const read = (subshell: Place): void => walk(command, subshell);
    if (at === commands.length - 1) return inSubshell(place, read);
    const stdin = reading.word(capture(place, "", read));
    const last = reading.calls.at(-1) ?? null;
    // What `find -exec` and `ssh` start is listed after them, but they are the ones in the pipeline.
    let pipedFrom = last;
    while (pipedFrom?.parent && pipedFrom.parent !== start.parent) pipedFrom = pipedFrom.parent;
    place = { ...start, stdin, pipedFrom };
  });
}

function walkLoop(node: For | Select, place: Place): void {
  const { reading, shell } = place;
  const name = node.name.value;
  let values = node.wordlist?.flatMap((word) => expandWord(word, place)).map((word) => word.raw) ??
    shell.variables.get("@") ?? [reading.hole(`$${name}`)];
  if (values.length > MAX_UNROLLED || values.length > 1 && reading.steps > MAX_STEPS / 10) {
    values = [reading.hole(`$${name}`, reading.word(values.join("")).from)];
  }
  for (const value of values) {
    shell.variables.set(name, [value]);
    // A glob or a substitution may give no value at all.
    walk(node.body, MARKED.test(value) ? inBranch(place) : place);
  }
  shell.left = false;
}
