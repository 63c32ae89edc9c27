/** The process's standard streams and exit. */
import { writeAll } from "./disk.ts";

/** All of stdin as text. Throws once it passes `maxBytes`, without reading the rest into memory. */
export function readStdin(maxBytes: number): string {
  let bytes = new Uint8Array(64 * 1024);
  let length = 0;
  for (let read; (read = Deno.stdin.readSync(bytes.subarray(length))) !== null;) {
    length += read;
    if (length > maxBytes) throw new Error(`it is over ${maxBytes / 1024 / 1024} MiB`);
    if (length < bytes.length) continue;
    const full = bytes;
    bytes = new Uint8Array(Math.min(length * 4, maxBytes + 1));
    bytes.set(full);
  }
  return new TextDecoder().decode(bytes.subarray(0, length));
}

export function writeStdout(text: string): void {
  try {
    writeAll(Deno.stdout, text);
  } catch (error) {
    // A reader such as `head` has seen enough.
    if (error instanceof Deno.errors.BrokenPipe) exit(0);
    throw error;
  }
}

export function writeStderr(text: string): void {
  writeAll(Deno.stderr, text);
}

export function commandLine(): string[] {
  return Deno.args;
}

/** Ends the process at once, though a late handler may still be waiting for something. */
export function exit(code: number): never {
  Deno.exit(code);
}
