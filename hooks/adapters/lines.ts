/** Reads the lines of a file that may be huge and still growing, holding only a part of it at a time. */
import { statOf } from "./disk.ts";

const NEWLINE = 10;
const FIRST_CHUNK_BYTES = 64 * 1024;
export const CHUNK_BYTES = 1024 * 1024;
/** A longer line is given as empty, so that a reader counts it as skipped. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024;

export interface Line {
  readonly text: string;
  /** The byte offset just past its newline. */
  readonly end: number;
}

/** A line as `bytes[start..stop]`, which hold only until the next line is taken. */
export interface RawLine {
  readonly bytes: Uint8Array;
  readonly start: number;
  readonly stop: number;
  readonly end: number;
  /** Whether a newline ends it. */
  readonly whole: boolean;
  /** Whether it is past the limit, and so given as empty. */
  readonly overlong: boolean;
}

/** Up to `length` bytes of an open file, from `offset`. They go into `buffer` if it has the room. */
export function readAt(file: Deno.FsFile, offset: number, length: number, buffer?: Uint8Array): Uint8Array {
  const bytes = buffer && buffer.length >= length ? buffer.subarray(0, length) : new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  for (let read; filled < length && (read = file.readSync(bytes.subarray(filled)));) filled += read;
  return bytes.subarray(0, filled);
}

/** The whole lines from a byte offset on. A last line with no newline may be half written, and is left for later. */
export function* linesFrom(path: string, offset = 0): Generator<Line> {
  const decoder = new TextDecoder();
  for (const { bytes, start, stop, end, whole } of rawLinesFrom(path, offset)) {
    if (whole) yield { text: decoder.decode(bytes.subarray(start, stop)), end };
  }
}

/** Every line from a byte offset on, undecoded. A reader of many files saves time by lending them one `buffer`. */
export function* rawLinesFrom(path: string, offset = 0, buffer?: Uint8Array): Generator<RawLine> {
  const info = statOf(path);
  if (!info?.isFile || offset >= info.size) return;
  const file = Deno.openSync(path);
  try {
    for (let length = CHUNK_BYTES, overlong = false; offset < info.size || overlong;) {
      const bytes = readAt(file, offset, Math.min(length, info.size - offset), buffer);
      const words = buffer && new Int32Array(bytes.buffer, 0, bytes.length >> 2);
      const next = (from: number): number => words ? nextNewline(bytes, words, from) : bytes.indexOf(NEWLINE, from);
      let start = 0;
      for (let at; (at = next(start)) >= 0; start = at + 1, overlong = false) {
        yield { bytes, start, stop: overlong ? start : at, end: offset + at + 1, whole: true, overlong };
      }
      if (bytes.length < length) {
        const [stop, end] = [overlong ? start : bytes.length, offset + bytes.length];
        if (stop > start || overlong) yield { bytes, start, stop, end, whole: false, overlong };
        return;
      }
      if (start === 0 && (overlong || length >= MAX_LINE_BYTES)) [start, overlong] = [length, true];
      offset += start;
      length = start === 0 ? Math.min(length * 4, MAX_LINE_BYTES) : CHUNK_BYTES;
    }
  } finally {
    file.close();
  }
}

/** As `bytes.indexOf(NEWLINE, from)`, but eight bytes at a time: far quicker, once a long read has had it compiled. */
function nextNewline(bytes: Uint8Array, words: Int32Array, from: number): number {
  for (; from & 3; from++) if (bytes[from] === NEWLINE) return from;
  let i = from >> 2;
  for (; i + 1 < words.length; i += 2) {
    const a = words[i] ^ 0x0a0a0a0a;
    const b = words[i + 1] ^ 0x0a0a0a0a;
    // A word has a zero byte just when taking 1 from each of its bytes borrows.
    if (((a - 0x01010101) & ~a | (b - 0x01010101) & ~b) & 0x80808080) break;
  }
  return bytes.indexOf(NEWLINE, i * 4);
}

/** The text of each line that is not blank, with a last one that has no newline. Only an overlong line is empty. */
export function* allLines(path: string): Generator<string> {
  const decoder = new TextDecoder();
  for (const { bytes, start, stop, overlong } of rawLinesFrom(path)) {
    const text = decoder.decode(bytes.subarray(start, stop));
    if (overlong || text.trim() !== "") yield text;
  }
}

/** The lines within the last `maxBytes` of a file, newest first. */
export function* linesBackward(path: string, maxBytes: number): Generator<string> {
  const info = statOf(path);
  if (!info?.isFile) return;
  const file = Deno.openSync(path);
  const decoder = new TextDecoder();
  const floor = Math.max(0, info.size - maxBytes);
  try {
    for (let end = info.size, length = FIRST_CHUNK_BYTES;; length *= 4) {
      const from = Math.max(floor, end - length);
      const bytes = readAt(file, from, end - from);
      let stop = bytes.length;
      for (let at; stop > 0 && (at = bytes.lastIndexOf(NEWLINE, stop - 1)) >= 0; stop = at) {
        if (at + 1 < stop) yield decoder.decode(bytes.subarray(at + 1, stop));
      }
      if (from === 0 && stop > 0) yield decoder.decode(bytes.subarray(0, stop));
      if (from === floor) return;
      end = from + stop;
    }
  } finally {
    file.close();
  }
}
