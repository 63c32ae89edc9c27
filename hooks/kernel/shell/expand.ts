import { forEachChild, parse } from "unbash";
import type { HereDoc, ParsedScript, SyntaxNode, Word as WordNode, WordPart } from "unbash";
import { braceItems } from "./braces.ts";
import { expandParameter, lookUp } from "./parameters.ts";
import { deeper, GLOB, type Place, spanOf, type Value } from "./reading.ts";
import { capture, walkScript } from "./walk.ts";

/** The arguments that a word becomes: braces, `~`, variables, substitutions, then splitting. */
export function expandWord(node: WordNode, place: Place): Value[] {
  const span = spanOf(node, place);
  // Most words are plain, and in a process this short, code that is never compiled is time saved.
  const fields = node.parts || node.text.includes("~") ? fieldsOf(node, place) : [node.value];
  return fields.map((field) => place.reading.word(field, span));
}

/** The one value that a word has where the shell neither splits nor globs it, as in an assignment. */
export function expandText(node: WordNode, place: Place, isPattern = false): string {
  const text = partsOf(node, place).map((part) => {
    const value = expandPart(part, place).join(" ");
    return isPattern && !isQuoted(part) && /[*?]/.test(value) && !/\\/.test(part.text) ? value + GLOB : value;
  }).join("");
  place.reading.spend(0, text.length);
  return text;
}

/** The text that a here-document feeds to its command. */
export function expandHereDoc({ body, delimiter, operator }: HereDoc, place: Place): string {
  const text = delimiter?.quoted ? body.text : body.parts?.map((part) => expandPart(part, place).join(" ")).join("") ??
    body.text.replace(/\\(?:([$`\\])|\n)/g, "$1");
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

/** Reads the commands that hide in a node whose own value does not matter, such as `[[ … ]]`. */
export function readSubstitutions(node: SyntaxNode, place: Place): void {
  place.reading.spend(1);
  if (node.type === "Script") substitute(node, "", place);
  else forEachChild(node, (child) => readSubstitutions(child, place));
}

function fieldsOf(node: WordNode, place: Place): string[] {
  const parts = partsOf(node, place);
  for (const part of parts) {
    const items = part.type === "BraceExpansion" ? braceItems(part.text) : null;
    if (!items?.length) continue;
    // Bash expands braces as text, before anything else, so each result is parsed as a word of its own.
    const inner = deeper(place, { positioned: false });
    const [before, after] = [node.text.slice(0, part.pos - node.pos), node.text.slice(part.end - node.pos)];
    return items.flatMap((item) => {
      place.reading.spend(1, node.text.length);
      return wordsIn(before + item + after).flatMap((word) => fieldsOf(word, inner));
    });
  }

  const fields: string[] = [];
  let open = false;
  const add = (text: string): void => {
    if (open) fields[fields.length - 1] += text;
    else fields.push(text);
    open = true;
  };
  for (const part of parts) {
    const splits = /^(Simple|Parameter|Command)Expansion$/.test(part.type);
    expandPart(part, place).forEach((value, element) => {
      if (element > 0) open = false;
      if (!splits) return add(part.type.endsWith("Glob") ? value + GLOB : value);
      value.split(/[ \t\n]+/).forEach((field, at) => {
        if (at > 0) open = false;
        if (field) add(/[*?]|\[.+\]/.test(field) ? field + GLOB : field);
      });
    });
  }
  return fields;
}

/** The words of a text that holds only arguments. */
export function wordsIn(text: string): WordNode[] {
  const command = parse(`: ${text}`).commands[0]?.command;
  return command?.type === "Command" ? command.args.filter((word) => word.type === "Word") : [];
}

/** A word's parts, with a leading `~` already replaced. */
function partsOf(node: WordNode, place: Place): readonly WordPart[] {
  const parts = node.parts ?? [{ type: "Literal", pos: node.pos, end: node.end, text: node.text, value: node.value }];
  const [first] = parts;
  const tilde = first?.type === "Literal" && /^(\w+=)?~([\w+.-]*)(?=\/|$)/.exec(node.text);
  if (!tilde) return parts;
  const [whole, name = "", user] = tilde;
  const home = lookUp("HOME", place)![0];
  const folder = user === "+" ? place.shell.cwd : user === "" || home.endsWith(`/${user}`) ? home : null;
  const value = name + (folder ?? place.reading.hole(`~${user}`)) + first.value.slice(whole.length);
  return [{ ...first, value }, ...parts.slice(1)];
}

function isQuoted(part: WordPart): boolean {
  return part.type.endsWith("Quoted") || part.type === "LocaleString";
}

/** A part's value. Only `"$@"` and its kin give more or fewer than one. */
function expandPart(part: WordPart, place: Place): string[] {
  const { reading } = place;
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString": {
      const values = part.parts.length > 0 ? [] : [""];
      for (const child of part.parts) {
        expandPart(child, place).forEach((value, at) => values.push(at > 0 ? value : (values.pop() ?? "") + value));
      }
      return values;
    }
    case "SimpleExpansion":
    case "ParameterExpansion": {
      const values = expandParameter(
        "parameter" in part ? part : { text: part.text, parameter: part.text.slice(1) },
        place,
      );
      for (const value of values) reading.spend(1, value.length);
      return values;
    }
    case "CommandExpansion":
      return [substitute(part.script, part.text, place).replace(/(?<!\n)\n+$/, "")];
    case "ProcessSubstitution": {
      const first = reading.calls.length;
      substitute(part.script, part.text, place);
      return [reading.hole(part.text, reading.calls.slice(first).slice(-1))];
    }
    case "ArithmeticExpansion":
      readSubstitutions(part, place);
      return [reading.hole(part.text)];
    case "BraceExpansion":
    case "ExtendedGlob":
      readSubstitutions(part, place);
      return [part.type === "BraceExpansion" && !braceItems(part.text) ? reading.hole(part.text) : part.text];
    case "Glob":
      readSubstitutions(part, place);
      return [part.value];
    default:
      return [part.value];
  }
}

function substitute(script: ParsedScript | undefined, shown: string, place: Place): string {
  // The parser gives up on a script only when it nests too deep.
  const inner = deeper(script ? place : { ...place, depth: Infinity }, {
    positioned: place.positioned && script?.source === undefined,
    redirects: [],
  });
  return capture(inner, shown, (subshell) => walkScript(script!, subshell));
}
