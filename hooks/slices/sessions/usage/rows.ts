/** What is kept of a transcript. Calls are rows of numbers, which load from the cache with no parsing. */

/** The columns of a call's row. `ID` and `REQUEST` are digests, and `MODEL` is an index into `models`. */
export const [ID, REQUEST, TIME, MODEL, FLAGS, INPUT, OUTPUT, WRITE, WRITE_HOUR, READ, COLUMNS] = Array(11).keys();

/** The bits of `FLAGS`. */
export const SIDECHAIN = 1;
export const FAST = 2;

export interface Skipped {
  /** Lines that are no JSON object, or whose counts or time cannot be read. */
  torn: number;
  huge: number;
  /** Lines of a kind that the tested Claude Code does not write. */
  unknown: number;
  /** Whole files. */
  unreadable: number;
}

export interface Facts {
  /** The subagent's type, or null for a main session. */
  agent: string | null;
  models: string[];
  /** The times of requests that the API refused for a limit. */
  limitHits: number[];
  /** The last time that each skill was on offer, and that each was used. */
  offered: [skill: string, time: number][];
  used: [skill: string, time: number][];
  skipped: Skipped;
}

/** The tokens of the call whose row starts at `at`. */
export function sizeAt(rows: ArrayLike<number>, at: number): number {
  return rows[at + INPUT] + rows[at + OUTPUT] + rows[at + WRITE] + rows[at + WRITE_HOUR] + rows[at + READ];
}
