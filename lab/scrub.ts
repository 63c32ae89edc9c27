/** Takes secrets and personal paths out of what a capture saw, so that the case can be shared and replays anywhere. */
import { basename, dirname } from "pathe";
import { projectFolderName } from "../hooks/adapters/transcript_files.ts";
import { mapStrings, MASK, redact, redactValue } from "../hooks/kernel/redact.ts";
import type { Scope } from "../hooks/kernel/scope.ts";
import { CASE_HOME, CASE_PROJECT, type Facts } from "./case.ts";

export interface Scrubber {
  value<T>(value: T): T;
  facts(facts: Facts): Facts;
}

/** A scrubber for the paths of this machine and project, and for the secrets among the variables in `seen`. */
export function scrubberFor(scope: Scope, seen: Facts = {}): Scrubber {
  const swaps = new Map([...pathSwaps(scope), ...secretsIn(seen).map((secret) => [secret, MASK] as const)]);
  const escaped = [...swaps.keys()].sort((a, b) => b.length - a.length).map(patternOf);
  // One pass, longest first, so that no replacement is replaced again.
  const pattern = new RegExp(`(?:${escaped.join("|")})(?![A-Za-z0-9_])`, "g");
  const swap = (text: string): string => swaps.size > 0 ? text.replace(pattern, (found) => swaps.get(found)!) : text;
  const keys = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(keys);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [redact(swap(key)), keys(item)]));
  };
  const value = <T>(value: T): T => keys(redactValue(mapStrings(value, swap))) as T;
  const facts = (facts: Facts): Facts =>
    Object.fromEntries(
      Object.entries(value({ ...facts, ...maskedVariables(facts) })).map(([key, fact]) => [requoted(key), fact]),
    );
  return { value, facts };
}

/** A fact's key quotes an argument only while it holds a space, and a replaced path may have lost its own. */
function requoted(key: string): string {
  return key.replace(
    / ?"(?:[^"\\]|\\.)*"/g,
    (quoted) => /^ "[^\s"\\]+"$/.test(quoted) ? quoted.replaceAll('"', "") : quoted,
  );
}

/** A path of one name, such as `/root` or `/app`, also turns up inside other paths, and its slug inside options. */
function patternOf(text: string): string {
  const escaped = text.replace(/[^\w]/g, "\\$&");
  return /^[/-]\w+$/.test(text) ? String.raw`(?<![\w.~})-](?<!\\[nrt]))${escaped}` : escaped;
}

/** The variables among the facts that are named like a secret. */
function secretVariables(facts: Facts): [key: string, value: string][] {
  return Object.entries(facts).filter((entry): entry is [string, string] => {
    const named = `${entry[0].replace("env.get ", "")}=something`;
    return entry[0].startsWith("env.get ") && typeof entry[1] === "string" && redact(named) !== named;
  });
}

function maskedVariables(facts: Facts): Facts {
  return Object.fromEntries(secretVariables(facts).map(([key, value]) => [key, value && MASK]));
}

/** A secret that a command expanded can turn up anywhere, with no name beside it. */
function secretsIn(facts: Facts): string[] {
  return secretVariables(facts).map(([, value]) => value).filter((value) => value.length >= 6);
}

function pathSwaps({ world, project }: Scope): [from: string, to: string][] {
  const { home, claude, data, temp } = world.env.places();
  const root = project.root();
  const swaps: [string, string][] = [[home, CASE_HOME]];
  if (root !== home) {
    // The project keeps its depth below the home, so that `..` and `~` still lead to the same places.
    const between: string[] = [];
    if (root.startsWith(`${home}/`)) {
      for (let dir = dirname(root); dir !== home; dir = dirname(dir)) between.unshift(dir);
    }
    const standIn = (depth: number): string => CASE_HOME + "/work".repeat(depth);
    swaps.push(...between.map((dir, i): [string, string] => [dir, standIn(i + 1)]));
    swaps.push([root, `${standIn(between.length)}/${basename(CASE_PROJECT)}`]);
  }
  const main = world.files.checkout(root)?.main ?? root;
  const others = [[main, `${CASE_HOME}/main`], [claude, `${CASE_HOME}/.claude`], [
    data,
    `${CASE_HOME}/.claude/claudetto`,
  ], [temp, "/tmp"]];
  for (const [from, to] of others) {
    if (!swaps.some(([known]) => from === known || from.startsWith(`${known}/`))) swaps.push([from, to]);
  }
  return swaps.filter(([from]) => from.length > 3).flatMap(([from, to]): [string, string][] => [
    ...[from, world.files.realPath(from)].flatMap(spellingsOf).map((spelt): [string, string] => [spelt, to]),
    [projectFolderName(from), projectFolderName(to)],
  ]).filter(([from, to]) => from !== to);
}

/** A path as it is, in a URL, as a shell word, and on Windows as the system, a JSON file and Git Bash write it. */
function spellingsOf(path: string): string[] {
  const escaped = (text: string): string => text.replace(/[ ()&']/g, "\\$&");
  if (path[1] !== ":") return [path, encodeURI(path), escaped(path)];
  const [drive, rest] = [path[0].toLowerCase(), path.slice(2)];
  const rests = [rest, encodeURI(rest), rest.replaceAll("/", "\\"), rest.replaceAll("/", "\\\\")];
  return [
    `/${drive}${rest}`,
    `/${drive}${escaped(rest)}`,
    ...rests.flatMap((spelt) => [`${drive}:${spelt}`, `${drive.toUpperCase()}:${spelt}`]),
  ];
}
