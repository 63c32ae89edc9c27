import type { ParameterExpansionPart, ParameterOperation } from "unbash";
import { expandText, readSubstitutions } from "./expand.ts";
import { deeper, GLOB, MARKED, type Place } from "./reading.ts";
import { wildcardSource } from "./wildcard.ts";

// Words end up in messages and logs, so a variable that may hold a secret stays unknown.
export const SECRET_NAME = /token|secret|key|pass|auth|cred|cookie|dsn/i;
const PLAIN_VALUE = /^[^@=?\n]{0,1024}$/;
const SET_BY_THE_SHELL = /^(\W|\d+|_|RANDOM|SECONDS|LINENO|REPLY|OLDPWD|PIPESTATUS|BASH.*)$/;

/** The elements of a variable, or null when they are not known. */
export function lookUp(name: string, place: Place): string[] | null {
  const { shell, reading: { around } } = place;
  if (name === "PWD") return shell.cwd === null ? null : [shell.cwd];
  if (/^[1-9]\d*$/.test(name)) return shell.variables.get("@")?.slice(Number(name) - 1, Number(name)) ?? null;
  if (name === "#" && shell.variables.has("@")) return [String(shell.variables.get("@")!.length)];
  const set = shell.variables.get(name === "*" ? "@" : name);
  if (set) return set;
  if (name === "HOME") return [place.remote ? "~" : around.home];
  if (place.remote || SET_BY_THE_SHELL.test(name) || SECRET_NAME.test(name)) return null;
  const value = around.env(name);
  return value !== null && PLAIN_VALUE.test(value) ? [value] : null;
}

/** What `$name` or `${…}` stands for: one value, or one for each element of `$@` and `${list[@]}`. */
export function expandParameter(
  part: Pick<ParameterExpansionPart, "text" | "parameter"> & Partial<ParameterExpansionPart>,
  outer: Place,
): string[] {
  const place = deeper(outer);
  const { parameter, operation, prefix } = part;
  const index = part.index ? expandText(part.index, place) : "@*".includes(parameter) ? parameter : "0";
  const whole = index === "@" || index === "*";
  const all = lookUp(parameter, place);
  let values: string[] | null = whole ? all : all && /^\d+$/.test(index) ? [all[Number(index)] ?? ""] : null;

  if (operation?.type === "Default") {
    const fallback = expandText(operation.operand, place);
    const isEmpty = !values?.join("") && (operation.operator[0] === ":" || !all?.length);
    const kind = operation.operator.at(-1);
    if (kind === "+") values = values && [isEmpty ? "" : fallback];
    else if (isEmpty && kind !== "?") values = [fallback];
    // `${DIR:?}` ends the command rather than give an empty value.
    else if (isEmpty) values = null;
    if (isEmpty && kind === "=") place.shell.variables.set(parameter, [fallback]);
  } else if (operation) {
    const change = changeBy(operation, place);
    const list = whole && operation.type === "Slice";
    values = change && !list && values?.every(isShortText) ? values.map(change) : null;
  }
  if (prefix === "#" && values?.every(isShortText)) return [String(whole ? values.length : values[0].length)];
  if (prefix === "#") return [place.reading.hole(part.text)];
  if (prefix || !values) return [place.reading.hole(part.text, place.reading.word(all?.join("") ?? "").from)];
  return index === "*" ? [values.join(" ")] : values;
}

function isShortText(value: string): boolean {
  return value.length <= 256 && !MARKED.test(value);
}

function changeBy(operation: ParameterOperation, place: Place): ((value: string) => string) | null {
  if (operation.type === "Remove") {
    const pattern = patternOf(expandText(operation.operand, place, true));
    if (pattern === null) return null;
    const matches = new RegExp(`^${pattern}$`, "s");
    const { operator } = operation;
    return (value) => {
      const cuts = Array.from({ length: value.length + 1 }, (_, at) => at);
      if (operator === "##" || operator === "%") cuts.reverse();
      if (operator[0] === "#") return value.slice(cuts.find((at) => matches.test(value.slice(0, at))));
      return value.slice(0, cuts.find((at) => matches.test(value.slice(at))));
    };
  }
  if (operation.type === "Replace") {
    const pattern = patternOf(expandText(operation.pattern, place, true));
    const replacement = expandText(operation.replacement, place);
    if (!pattern || replacement.length > 256) return null;
    const { operator } = operation;
    const anchored = `${operator === "/#" ? "^" : ""}${pattern}${operator === "/%" ? "$" : ""}`;
    return (value) => value.replace(new RegExp(anchored, operator === "//" ? "gs" : "s"), () => replacement);
  }
  readSubstitutions(operation, place);
  return null;
}

/** A shell pattern as a regular expression, or null when it is not known or could be slow to match. */
function patternOf(marked: string): string | null {
  const text = marked.replaceAll(GLOB, "");
  if (!isShortText(text) || text.includes("(") || text.split("*").length > 3) return null;
  return marked.includes(GLOB) ? wildcardSource(text) : text.replace(/\W/g, "\\$&");
}
