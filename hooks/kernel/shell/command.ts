import type { Assignment, Command, Redirection } from "unbash";
import { BUILTINS } from "./builtins.ts";
import { pathIn, programOf, ShellCall } from "./call.ts";
import { expandHereDoc, expandText, expandWord } from "./expand.ts";
import { readLaunched, unwrap } from "./launchers.ts";
import { OUTPUTS } from "./output.ts";
import { lookUp, SECRET_NAME } from "./parameters.ts";
import { computed, deeper, inFile, MARKED, type Place, spanOf, type Value } from "./reading.ts";
import type { Redirect } from "./script.ts";
import { readShellCode } from "./shells.ts";
import { walk } from "./walk.ts";

/** Reads a simple command: assignments, words and redirects. */
export function runCommand(node: Command, outer: Place): void {
  const { reading, shell } = outer;
  const words = [...node.name ? [node.name] : [], ...node.args].flatMap((word) => {
    if (word.type === "Word") return expandWord(word, outer);
    // The parser gives assignments as arguments only to `export` and its kin.
    return reading.word(`${word.name}=${assign(word, outer)}`, spanOf(word, outer));
  });
  const place = { ...withRedirects(node.redirects, outer, false), span: spanOf(node, outer) };
  for (const prefix of node.prefix) {
    if (prefix.type !== "Assignment") continue;
    if (words.length === 0) assign(prefix, outer);
    else if (prefix.value.type === "Word") {
      reading.spend(Object.keys(place.env).length);
      place.env = { ...place.env, [prefix.name]: reading.word(expandText(prefix.value, outer)) };
    }
  }
  if (words.length === 0) {
    if (node.redirects.length > 0) run([reading.word("")], place);
    return;
  }

  const name = words[0].text;
  if (!Object.hasOwn(shell.functions, name) || place.active.includes(name)) return run(words, place);
  const { body, positioned, file } = shell.functions[name];
  const parameters = shell.variables.get("@");
  shell.variables.set("@", words.slice(1).map((word) => word.raw));
  const redirects = place.redirects.map((redirect) => redirect.shared ? redirect : { ...redirect, shared: true });
  const inner = deeper(place, { positioned, redirects, active: [...place.active, name] });
  inFile(file, inner, (at) => walk(body, at));
  if (parameters) shell.variables.set("@", parameters);
  else shell.variables.delete("@");
  shell.left = false;
}

function assign({ name, value, append, index }: Assignment, place: Place): string {
  const old = append ? lookUp(name, place) ?? [place.reading.hole(`$${name}`)] : [];
  const values = value.type === "Word"
    ? [(old[0] ?? "") + expandText(value, place)]
    : old.concat(value.elements.flatMap((word) => expandWord(word, place)).map((word) => word.raw));
  place.reading.spend(values.length, values[0]?.length);
  // What a sourced `.env` holds must not reach a message, and `echo $KEY` must still be seen to show it.
  const isSecret = place.file?.includes(".env") && SECRET_NAME.test(name);
  const kept = index || isSecret ? [place.reading.hole(`$${name}`)] : values;
  place.shell.variables.set(name, kept);
  return kept[0] ?? "";
}

/** The place as it is once these redirects hold. */
export function withRedirects(nodes: readonly Redirection[], outer: Place, shared: boolean): Place {
  if (nodes.length === 0) return outer;
  const { reading } = outer;
  const place = { ...outer, redirects: [...outer.redirects] };
  const feed = (stdin: Value): void => void Object.assign(place, { stdin, pipedFrom: null });
  for (const node of nodes) {
    if (node.type === "HereDoc") feed(reading.word(expandHereDoc(node, outer), spanOf(node.body, outer)));
    else if (!node.target) continue;
    else if (node.type === "HereString") {
      feed(reading.word(`${expandText(node.target, outer)}\n`, spanOf(node.target, outer)));
    } else {
      const [target] = expandWord(node.target, outer);
      if (!target || node.operator.endsWith("&") && /^(\d+-?|-)$/.test(target.text)) continue;
      const operator: Redirect["operator"] = /^<&?$/.test(node.operator)
        ? "<"
        : /[<>]>/.test(node.operator)
        ? ">>"
        : ">";
      const standard = node.operator[0] === "<" ? 0 : 1;
      const descriptor = !node.descriptor ? standard : "value" in node.descriptor ? node.descriptor.value : 10;
      const path = target.known && target.text && !place.remote ? pathIn(place.shell.cwd, target.text) : null;
      place.redirects.push({ operator, descriptor, target, path, shared });
      if (descriptor === 0) feed(reading.word(reading.hole(`< ${target.text}`, target.from)));
      if (descriptor === 1) place.printed = null;
    }
  }
  return place;
}

/** Reads a program with its arguments, and whatever that program starts. */
export function run(words: Value[], place: Place): void {
  if (words.length === 0) return;
  const { reading, shell } = place;
  const [name, ...args] = words;
  reading.spend(words.length + shell.exported.length + place.redirects.length);
  if (unwrap(programOf(name), args, place)) return;

  const call = new ShellCall(name, args, shell.cwd);
  const { wrappers, parent, redirects, stdin, pipedFrom, remote, absent, file, span, branch } = place;
  Object.assign(call, { wrappers, parent, redirects, stdin, pipedFrom, remote, absent, file, span, branch });
  call.captured = place.printed !== null;
  call.cwdIfCdFails = shell.cwdIfCdFails;
  for (const key of shell.exported) call.env[key] = reading.word(shell.variables.get(key)?.[0] ?? "");
  Object.assign(call.env, place.env);
  reading.calls.push(call);

  if (!call.program && !name.known) computed(place, "the program", name, args);
  if (call.program === "git" && call.args[0]?.known === false) computed(place, "the git subcommand", call.args[0]);
  BUILTINS.get(call.program)?.(args, place);

  const output = OUTPUTS.get(call.program)?.(call, args, place) ?? null;
  if (output !== null && !MARKED.test(output)) call.output = output;
  if (redirects.length > 0 || call.program === "tee") noteWritten(call, place);
  const inner = { ...place, parent: call, redirects: [], wrappers: [...wrappers, call.program] };
  if (readShellCode(call, args, inner)) return;
  if (output !== "") place.printed?.push(output ?? reading.hole(words.map((word) => word.text).join(" "), [call]));
  readLaunched(call, args, inner);
}

/** Remembers files that the command writes, since it may go on to run them. */
function noteWritten(call: ShellCall, { reading: { written } }: Place): void {
  for (const { operator, descriptor, path, shared } of call.redirects) {
    if (path === null || descriptor !== 1) continue;
    const before = operator === ">>" || shared ? written.get(path) ?? "" : "";
    written.set(path, call.output === null ? null : before + call.output);
  }
  if (call.program === "tee") { for (const word of call.operands()) written.set(call.path(word) ?? "", call.output); }
}
