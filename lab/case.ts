/** A lab case: payloads, the facts that the world gave, and what claudetto answered. See docs/lab.md. */
import type { Answer } from "../hooks/kernel/answer.ts";
import { parseJsonc } from "../hooks/kernel/jsonc.ts";
import { type Fields, isFields, parseFields } from "../hooks/kernel/values.ts";

export const CASE_FORMAT = 1;

/** Where a case's project lies, whichever machine it came from. */
export const CASE_HOME = "/home/dev";
export const CASE_PROJECT = `${CASE_HOME}/project`;

/** Results by request, such as `git.describe /home/dev/project`. */
export type Facts = Readonly<Record<string, unknown>>;

/** What a step is held to. */
export interface Snapshot {
  /** The answer on stdout. Null is silence. */
  readonly expect?: Answer;
  /** The rules that fire. */
  readonly fires?: readonly string[];
  /** The marks that are set, or with null cleared. */
  readonly marks?: Readonly<Record<string, string | null>>;
  /** What is appended to or put in the store, by name. Compared only in a step that has this key. */
  readonly stored?: Readonly<Record<string, unknown>>;
}

/** What a case or one of its steps says of the world. */
export interface Setting {
  /** Texts by path, relative to the project or starting with `~/`, for building a real one. Null deletes a file. */
  readonly files?: Readonly<Record<string, string | null>>;
  /** Shell commands for building a real project, which only this repository's recorder runs. */
  readonly prepare?: string;
  /** Facts that the author states. A recording keeps them, and does not ask the real world. */
  readonly given?: Facts;
  readonly facts?: Facts;
}

export interface Step extends Snapshot, Setting {
  readonly note?: string;
  /** Its fields go on top of those of the case's `payload`. */
  readonly payload: Fields;
  /** Runs the background handlers. */
  readonly background?: boolean;
  /** Rules that come close to firing here, and must not. */
  readonly nearMiss?: readonly string[];
}

export interface CaseConfig {
  /** A config file's value, or its text. */
  readonly user?: Fields | string;
  readonly project?: Fields | string;
  /** True for all of the project's settings, or the names of those that are trusted. */
  readonly trusted?: boolean | readonly string[];
}

export interface Case extends Setting {
  readonly v?: number;
  readonly name: string;
  /** Only these run, so a new feature breaks no old case. */
  readonly slices: readonly string[];
  /** The command of the other hook that the case is for. Such a case needs no `slices`. */
  readonly hook?: string;
  /** The git branch of the project that is built for another hook. */
  readonly branch?: string;
  readonly config?: CaseConfig;
  /** The script in fixtures/worlds that builds the project, for this repository's recorder. */
  readonly fixture?: string;
  /** Values that are in the store at the start, by name. */
  readonly store?: Fields;
  readonly payload?: Fields;
  readonly steps: readonly Step[];
}

/** A case's file. */
export interface CaseFile {
  /** What filters match and reports show, such as `repostate/unreleased`. */
  readonly id: string;
  /** Missing for a case inside the binary. */
  readonly path?: string;
  readonly text: string;
}

/** Reads a case. Throws, naming what is wrong with it. */
export function parseCase(text: string): Case {
  const value = parseFields(text) ?? JSON.parse(JSON.stringify(parseJsonc(text).value));
  const strings = (list: unknown): boolean => Array.isArray(list) && list.every((item) => typeof item === "string");
  if ((value.v ?? CASE_FORMAT) !== CASE_FORMAT) throw new Error(`its format, ${value.v}, needs a newer claudetto`);
  if (typeof value.name !== "string") throw new Error(`it has no "name"`);
  const notText = ["hook", "branch"].find((key) => typeof (value[key] ?? "") !== "string");
  if (notText) throw new Error(`its "${notText}" is not a text`);
  if (value.hook !== undefined) value.slices ??= [];
  if (!strings(value.slices)) throw new Error(`it has neither a list of "slices" nor a "hook"`);
  if (!Array.isArray(value.steps) || value.steps.length === 0) throw new Error(`it has no "steps"`);
  for (const [i, step] of value.steps.entries()) {
    if (!isFields(step) || !isFields(step.payload)) throw new Error(`its step ${i + 1} has no "payload" object`);
    const wrong = ["fires", "nearMiss"].find((key) => !strings(step[key] ?? []));
    if (wrong) throw new Error(`"${wrong}" of its step ${i + 1} is not a list of rule ids`);
  }
  return value;
}

/** The whole payload of a step. */
export function payloadOf(labCase: Case, step: Step): Fields {
  return { session_id: "lab", cwd: CASE_PROJECT, ...labCase.payload, ...step.payload };
}

const KEY_ORDER = [
  ...[
    "v",
    "name",
    "note",
    "hook",
    "slices",
    "branch",
    "config",
    "fixture",
    "files",
    "prepare",
    "store",
    "payload",
    "background",
    "given",
  ],
  ...["nearMiss", "expect", "fires", "marks", "stored", "steps", "facts"],
];
const WIDTH = 120;

/** A case as the text of its file: what it is about first and its facts last, with short values on one line. */
export function caseText(labCase: Case): string {
  const rank = (key: string): number =>
    KEY_ORDER.includes(key) ? KEY_ORDER.indexOf(key) : KEY_ORDER.indexOf("steps") - 0.5;
  const ordered = (fields: object): Fields =>
    Object.fromEntries(Object.entries(fields).sort(([a], [b]) => rank(a) - rank(b)));
  return `${
    layOut(JSON.parse(JSON.stringify(ordered({ ...labCase, steps: labCase.steps.map(ordered) }))), "", WIDTH)
  }\n`;
}

function layOut(value: unknown, indent: string, room: number): string {
  const flat = JSON.stringify(value, null, 1).replace(/\[\n */g, "[").replace(/\n *\]/g, "]").replace(/\n */g, " ");
  if (typeof value !== "object" || value === null || flat.length < Math.max(room, 3)) return flat;
  if (Array.isArray(value) && value.every((item) => typeof item === "number")) return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(([key, item]) => {
    const head = inner + (Array.isArray(value) ? "" : `${JSON.stringify(key)}: `);
    return head + layOut(item, inner, WIDTH - head.length);
  });
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return `${open}\n${lines.join(",\n")}\n${indent}${close}`;
}
