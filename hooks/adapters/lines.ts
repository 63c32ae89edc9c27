/** Reads the lines of a file that may be huge and still growing, holding only a part of it at a time. */
import { statOf } from "./disk.ts";

const NEWLINE = 10;
const FIRST_CHUNK_BYTES = 64 * 1024;
const CHUNK_BYTES = 1024 * 1024;
/** A longer line is given as empty, so that a reader counts it as skipped. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024;

export interface Line {
  readonly text: string;
  /** The byte offset just past its newline. */
  readonly end: number;
}

/** Up to `length` bytes of an open file, from `offset`. */
export function readAt(file: Deno.FsFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  for (let read; filled < length && (read = file.readSync(bytes.subarray(filled)));) filled += read;
  return bytes.subarray(0, filled);
}

/** The whole lines from a byte offset on. A last line with no newline may be half written, and is left for later. */
export function* linesFrom(path: string, offset = 0): Generator<Line> {
  const info = statOf(path);
  if (!info?.isFile || offset >= info.size) return;
  const file = Deno.openSync(path);
  const decoder = new TextDecoder();
  try {
    for (let length = CHUNK_BYTES, overlong = false; offset < info.size;) {
      const bytes = readAt(file, offset, Math.min(length, info.size - offset));
      let start = 0;
      for (let at; (at = bytes.indexOf(NEWLINE, start)) >= 0; start = at + 1, overlong = false) {
        yield { text: overlong ? "" : decoder.decode(bytes.subarray(start, at)), end: offset + at + 1 };
      }
      if (bytes.length < length) return;
      if (start === 0 && length >= MAX_LINE_BYTES) [start, overlong] = [length, true];
      offset += start;
      length = start === 0 ? Math.min(length * 4, MAX_LINE_BYTES) : CHUNK_BYTES;
    }
  } finally {
    file.close();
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
