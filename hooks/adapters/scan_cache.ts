/**
 * Keeps what was read from many files, as one file: a checksum, the length of a JSON index, the index, and each
 * entry's numbers. Losing it costs only time.
 */
import { replaceFile, statOf } from "./disk.ts";
import { PRIVATE } from "./store.ts";

export interface Scanned<Facts> {
  /** The state of the file before it was read. */
  readonly stamp: string | null;
  readonly facts: Facts;
  readonly numbers: Float64Array;
}

export type Scans<Facts> = Map<string, Scanned<Facts>>;

const HEAD_BYTES = 8;
const WIDTH = Float64Array.BYTES_PER_ELEMENT;

/** A file's size, and a text that changes when the file does. That is null while a change could still go unseen. */
export function stampOf(path: string): { size: number; stamp: string | null } {
  const info = statOf(path);
  if (!info?.mtime) return { size: 0, stamp: null };
  const [changed, ...times] = [info.mtime, info.ctime, info.birthtime].map((time) => time?.getTime() ?? 0);
  // A second write within one tick of the file system's clock keeps the time. Some tick once in two seconds.
  const settled = Math.abs(Date.now() - changed) > (changed % 1000 === 0 ? 2000 : 20);
  return { size: info.size, stamp: settled ? [info.size, info.ino, changed, ...times].join() : null };
}

function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  let sum = words.length;
  for (let i = 1; i < words.length; i++) sum = Math.imul((sum << 7 | sum >>> 25) ^ words[i], 0x9e3779b1);
  return sum;
}

/** The saved scans, or none when the file is missing, damaged or of another `edition`. */
export function loadScans<Facts>(path: string, edition: string): Scans<Facts> {
  const scans: Scans<Facts> = new Map();
  try {
    const bytes = Deno.readFileSync(path);
    const [sum, indexBytes] = new Int32Array(bytes.buffer, bytes.byteOffset, 2);
    if (bytes.length % WIDTH !== 0 || sum !== checksum(bytes)) return scans;
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(HEAD_BYTES, HEAD_BYTES + indexBytes)));
    let offset = bytes.byteOffset + numbersAt(indexBytes);
    for (const [file, stamp, facts, length] of index.edition === edition ? index.entries : []) {
      scans.set(file, { stamp, facts, numbers: new Float64Array(bytes.buffer, offset, length) });
      offset += length * WIDTH;
    }
    return scans;
  } catch {
    return new Map();
  }
}

function numbersAt(indexBytes: number): number {
  return HEAD_BYTES + Math.ceil(indexBytes / WIDTH) * WIDTH;
}

/** Saves the scans that have a stamp. Throws if the folder cannot be written. */
export function saveScans<Facts>(path: string, edition: string, scans: Scans<Facts>): void {
  const kept = [...scans].filter(([, { stamp }]) => stamp !== null);
  const entries = kept.map(([file, { stamp, facts, numbers }]) => [file, stamp, facts, numbers.length]);
  const index = new TextEncoder().encode(JSON.stringify({ edition, entries }));
  let offset = numbersAt(index.length);
  const bytes = new Uint8Array(kept.reduce((sum, [, { numbers }]) => sum + numbers.byteLength, offset));
  bytes.set(index, HEAD_BYTES);
  for (const [, { numbers }] of kept) {
    new Float64Array(bytes.buffer, offset).set(numbers);
    offset += numbers.byteLength;
  }
  const head = new Int32Array(bytes.buffer, 0, 2);
  head[1] = index.length;
  head[0] = checksum(bytes);
  replaceFile(path, bytes, PRIVATE);
}
