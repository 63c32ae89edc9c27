import type { Function as FunctionNode } from "unbash";
import type { Branch } from "./call.ts";
import { MAX_DEPTH, MAX_EXPANDED_LENGTH, MAX_FILE_STEPS, MAX_STEPS } from "./limits.ts";
import type { Call, Redirect, Script, Span, Surroundings, Unseen, Word } from "./script.ts";

// While a command is read, a value is a plain string. Unicode noncharacters in it stand for each stretch that is not
// known (a hole) and say that it is a glob. So values join, split and pass through `bash -c` as ordinary text.
const HOLE = /\uFDD0(\d+)\uFDD1/;
/** Follows a wildcard that the shell matches against file names. */
export const GLOB = "\uFDD2";
/** Finds a value that is not plain text. */
export const MARKED = /[\uFDD0-\uFDD2]/;

/** A word that still has its marked text. */
export interface Value extends Word {
  raw: string;
}

/** Ends a reading that has passed one of its limits. */
export class PastLimit extends Error {
  constructor(readonly kind: Unseen["kind"], why: string) {
    super(why);
  }
}

/** What one command's reading has found and spent so far. */
export class Reading implements Script {
  calls: Call[] = [];
  unseen: Unseen[] = [];
  /** Files that the command itself writes, by path: null when their text is not known. */
  written = new Map<string, string | null>();
  /** The values that a hole stands for one of, when branches have set a variable differently. */
  choices = new Map<string, string[]>();
  scriptFiles = new Set<string>();
  steps = 0;
  maxSteps = MAX_STEPS;
  #length = 0;
  #holes: { text: string; from: Call[] }[] = [];

  constructor(readonly around: Surroundings) {}

  /** Counts work against the limits. */
  spend(steps: number, length = 0): void {
    this.steps += steps;
    this.#length += length;
    if (this.steps > this.maxSteps || this.#length > MAX_EXPANDED_LENGTH) {
      throw new PastLimit("too-large", "it expands to more than can be checked");
    }
  }

  /** A value that is only known at run time, shown as `text`. */
  hole(text: string, from: Call[] = []): string {
    this.spend(from.length);
    return `\uFDD0${this.#holes.push({ text: this.word(text).text, from }) - 1}\uFDD1`;
  }

  /** Turns a value into a word. */
  word(raw: string, span: Span | null = null): Value {
    this.spend(1, raw.length);
    if (!MARKED.test(raw)) return { raw, text: raw, known: true, pieces: [raw], from: [], glob: false, span };
    const glob = raw.includes(GLOB);
    const pieces: string[] = [];
    const from = new Set<Call>();
    const text = raw.replaceAll(GLOB, "").split(HOLE).map((part, at) => {
      if (at % 2 === 0) return pieces.push(part), part;
      const hole = this.#holes[Number(part)] ?? { text: "", from: [] };
      this.spend(hole.from.length, hole.text.length);
      for (const call of hole.from) from.add(call);
      return hole.text;
    }).join("");
    return { raw, text, known: pieces.length === 1, pieces, from: [...from], glob, span };
  }
}

/** The state that a shell process keeps, and that a subshell copies. */
export interface Shell {
  cwd: string | null;
  cwdIfCdFails: string | null;
  /** The folders that `pushd` left. */
  folders: (string | null)[];
  /** A scalar is an array of one. Positional parameters are under "@". */
  variables: Map<string, string[]>;
  exported: string[];
  functions: Record<string, { body: FunctionNode["body"]; positioned: boolean; file: string | null }>;
  /** The code of `trap`s, read when the shell ends. */
  traps: string[];
  exitsOnError: boolean;
  /** Set by `exit` and its kin, so that a branch that leaves does not count for what comes after it. */
  left: boolean;
}

/** Where in a command the reader stands. */
export interface Place {
  reading: Reading;
  shell: Shell;
  depth: number;
  branch: Branch | null;
  /** Variables given to this call alone. */
  env: Record<string, Value>;
  wrappers: string[];
  parent: Call | null;
  redirects: Redirect[];
  stdin: Value | null;
  pipedFrom: Call | null;
  /** Collects what is printed, inside a pipe or a substitution. */
  printed: string[] | null;
  remote: boolean;
  absent: string[];
  file: string | null;
  /** Whether the parser's offsets are offsets into the command text. */
  positioned: boolean;
  span: Span | null;
  /** The functions and script files being read, so that one that calls itself is read once. */
  active: string[];
}

/** A shell that has run nothing yet. */
export function newShell(cwd: string | null): Shell {
  return {
    cwd,
    cwdIfCdFails: null,
    folders: [],
    variables: new Map(),
    exported: [],
    functions: {},
    traps: [],
    exitsOnError: false,
    left: false,
  };
}

/** The same place in a copy of its shell. */
export function forked(place: Place): Place {
  place.reading.spend(place.shell.variables.size >> 4);
  return { ...place, shell: { ...place.shell, variables: new Map(place.shell.variables) } };
}

/** One level further in. */
export function deeper(place: Place, changes?: Partial<Place>): Place {
  if (place.depth >= MAX_DEPTH) throw new PastLimit("too-deep", `it nests more than ${MAX_DEPTH} levels deep`);
  return { ...place, ...changes, depth: place.depth + 1 };
}

/** Reads code from a script file on a budget of its own, so that a vast one does not hide the rest of the command. */
export function inFile(file: string | null, outer: Place, read: (place: Place) => void): void {
  const { reading } = outer;
  const place = { ...outer, file };
  if (file === null || outer.file !== null) return read(place);
  const { maxSteps } = reading;
  reading.maxSteps = Math.min(maxSteps, reading.steps + MAX_FILE_STEPS);
  try {
    read(place);
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    cannotSee(place, error.kind, error.message);
  } finally {
    reading.maxSteps = maxSteps;
  }
}

/** The span of a node, when its offsets count. */
export function spanOf(node: { pos: number; end: number }, place: Place): Span | null {
  return place.positioned ? { start: node.pos, end: node.end } : null;
}

/** Notes a part of the command that cannot be read. */
export function cannotSee(place: Place, kind: Unseen["kind"], why: string, more?: Partial<Unseen>): void {
  place.reading.unseen.push({ kind, why, from: [], file: place.file, ...more });
}

/** Notes that what runs depends on a value that is not known. */
export function computed(place: Place, what: string, word: Word, args?: Word[]): void {
  cannotSee(place, "computed", `${what} \`${word.text.slice(0, 80)}\` is only known when it runs`, {
    from: word.from,
    args,
  });
}
