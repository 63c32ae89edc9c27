/** File operations that the adapters share. All are synchronous: Deno starts a thread pool for the first async one. */
import { basename, dirname, join, normalize, resolve } from "pathe";

const ABSENT = ["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP"];

/** The result of a file operation, or null when there is no such file. Other faults throw. */
export function unlessAbsent<T>(operation: () => T): T | null {
  try {
    return operation();
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    if (error instanceof Deno.errors.NotFound || ABSENT.includes(code ?? "")) return null;
    // These two come with no code: a name that is too long or holds a NUL, and a loop of links.
    if (/too long|NUL byte|symbolic links|Not a directory/i.test(message)) return null;
    throw error;
  }
}

export function statOf(path: string): Deno.FileInfo | null {
  return unlessAbsent(() => Deno.statSync(path));
}

export function namesIn(dir: string): string[] | null {
  return unlessAbsent(() => Array.from(Deno.readDirSync(dir), ({ name }) => name).sort());
}

/** The text of a regular file of at most `maxBytes`. Opening a pipe or a device could hang, so those give null. */
export function readText(path: string, maxBytes = Infinity): string | null {
  const info = statOf(path);
  if (!info?.isFile || info.size > maxBytes) return null;
  return unlessAbsent(() => new TextDecoder().decode(Deno.readFileSync(path)));
}

/** The path with links resolved as far as it exists. A link whose target is missing is followed too. */
export function realPathOf(path: string, linksLeft = 40): string {
  const real = unlessAbsent(() => Deno.realPathSync(path));
  if (real !== null) return normalize(real.replace(/^\\\\\?\\/, ""));
  if (dirname(path) === path || dirname(path) === ".") return path;
  const folder = realPathOf(dirname(path), linksLeft);
  const link = linksLeft > 0 && unlessAbsent(() => Deno.lstatSync(path))?.isSymlink;
  return link ? realPathOf(resolve(folder, Deno.readLinkSync(path)), linksLeft - 1) : join(folder, basename(path));
}

/** `dir` and each folder above it, nearest first, ending at `top` if that is among them. */
export function* upward(dir: string, top?: string): Generator<string> {
  for (let at = dir;; at = dirname(at)) {
    yield at;
    if (at === top || dirname(at) === at || dirname(at) === ".") return;
  }
}

export function writeAll(file: { writeSync(bytes: Uint8Array): number }, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/** Runs `write`, making the file's folder first if it turns out to be missing. */
export function inFolderOf<T>(path: string, folderMode: number | undefined, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    Deno.mkdirSync(dirname(path), { recursive: true, mode: folderMode });
    return write();
  }
}

export interface Modes {
  readonly file?: number;
  readonly folder?: number;
}

/** Writes beside the file and renames, so that a reader, or a kill, meets the old content or the new. */
export function replaceFile(path: string, data: string | Uint8Array, modes: Modes = {}): void {
  const temp = `${dirname(path)}/.${Deno.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  try {
    inFolderOf(path, modes.folder, () => Deno.writeFileSync(temp, bytes, { createNew: true, mode: modes.file }));
    Deno.renameSync(temp, path);
  } catch (error) {
    if (statOf(temp)) Deno.removeSync(temp);
    throw error;
  }
}
