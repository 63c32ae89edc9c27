import type { Fields } from "../values.ts";

/** The format version that each stored record and value carries as `v`. */
export const STORE_FORMAT = 1;

export interface Records<T = Fields> {
  readonly records: T[];
  /** Where to go on reading next time. */
  readonly offset: number;
  /** Lines that were torn, or of another format. */
  readonly skipped: number;
}

export interface Rotation {
  /** A log of this size is set aside as `<log>.<time>`. */
  readonly atBytes: number;
  /** How many of those are kept. */
  readonly keep: number;
}

/**
 * The private data folder. Names are paths with forward slashes and no extension; make a part from outside text with
 * `storeKey`. Secrets are redacted on the way in. Hooks of parallel calls run at once, so append or replace; never
 * read, change and rewrite. In a hook, a write that fails is passed over, and a failed `claim` is true.
 */
export interface StorePort {
  /** Adds records to a log in one write. */
  append(log: string, records: object | readonly object[], rotation?: Rotation): void;
  /** The whole lines of a log from `offset` on. The caller vouches for `T`. */
  records<T = Fields>(log: string, offset?: number): Records<T>;
  get<T = unknown>(name: string): T | null;
  /** Replaces a value in one step. */
  put(name: string, value: unknown): void;
  /** True for exactly one caller of this name, until it is removed. */
  claim(name: string): boolean;
  /** Deletes the log, value, claim or folder of this name. */
  remove(name: string): void;
  /** The sorted names in a folder, without the folder's. */
  list(folder: string): string[];
  /** Deletes each entry of a folder in which nothing was written for `days`. */
  prune(folder: string, days: number): void;
  /** Why the data folder cannot be written, or null when it can. */
  fault(): string | null;
}

/** The methods that change the store. */
export const STORE_WRITES: readonly string[] = ["append", "put", "claim", "remove", "prune"];
