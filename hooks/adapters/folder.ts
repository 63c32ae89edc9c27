/** Files that are kept byte for byte: generated folders, copies of the program, settings and their backups. */
import { dirname, join } from "pathe";
import { inFolderOf, namesIn, replaceFile, statOf, unlessAbsent } from "./disk.ts";

/** A file of a folder: a text, or the copy of another file. */
export type Item =
  & { readonly path: string; readonly executable?: boolean }
  & ({ readonly text: string } | { readonly copyOf: string });

const CHUNK_BYTES = 1 << 20;
const WINDOWS = Deno.build.os === "windows";

/** The text of a file with its byte-order mark, or null without the file. Throws unless it is UTF-8 within `maxBytes`. */
export function exactText(path: string, maxBytes: number): string | null {
  const info = statOf(path);
  if (!info) return null;
  if (!info.isFile) throw new Error("it is not a file");
  if (info.size > maxBytes) throw new Error(`it is over ${maxBytes} bytes`);
  const bytes = Deno.readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8");
  }
}

/** The paths of all files under `dir`, relative to it. Links are not followed, and `.git` is passed over. */
export function filesUnder(dir: string): string[] {
  return (namesIn(dir) ?? []).filter((name) => name !== ".git").flatMap((name) =>
    Deno.lstatSync(join(dir, name)).isDirectory ? filesUnder(join(dir, name)).map((path) => `${name}/${path}`) : name
  );
}

/** Whether `dir` holds exactly this item. */
export function holds(dir: string, item: Item): boolean {
  const path = join(dir, item.path);
  const info = statOf(path);
  if (!info?.isFile || (item.executable && !WINDOWS && !(info.mode! & 0o100))) return false;
  if ("copyOf" in item) return info.size === statOf(item.copyOf)?.size && sameBytes(path, item.copyOf);
  return info.size === new TextEncoder().encode(item.text).length && Deno.readTextFileSync(path) === item.text;
}

function sameBytes(a: string, b: string): boolean {
  const files = [a, b].map((path) => Deno.openSync(path));
  try {
    const [left, right] = files.map(() => new Int32Array(CHUNK_BYTES / 4));
    for (;;) {
      const read = [left, right].map((words, i) => files[i].readSync(new Uint8Array(words.buffer)));
      if (read[0] === null || read[0] !== read[1]) return read[0] === read[1];
      for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
    }
  } finally {
    for (const file of files) file.close();
  }
}

/** Puts an item in place in one step, so that a hook starting at that moment runs the old program or the new. */
export function place(dir: string, item: Item, folderMode?: number): void {
  const path = join(dir, item.path);
  if ("text" in item) {
    return replaceFile(path, item.text, { file: item.executable ? 0o755 : 0o644, folder: folderMode });
  }
  const temp = `${path}.${Deno.pid}.tmp`;
  try {
    inFolderOf(temp, folderMode, () => Deno.copyFileSync(item.copyOf, temp));
    if (!WINDOWS) Deno.chmodSync(temp, item.executable ? 0o755 : 0o644);
    // Windows cannot replace a running program, but it can rename one.
    else if (item.executable && statOf(path)) Deno.renameSync(path, `${path}.old`);
    Deno.renameSync(temp, path);
  } finally {
    unlessAbsent(() => Deno.removeSync(temp));
  }
}

/** Deletes a file of `dir`, and the folders that this leaves empty, up to and with `dir`. */
export function discard(dir: string, name: string): void {
  unlessAbsent(() => Deno.removeSync(join(dir, name)));
  for (let folder = dirname(join(dir, name)); folder.startsWith(dir); folder = dirname(folder)) {
    if (namesIn(folder)?.length !== 0 || Deno.lstatSync(folder).isSymlink) return;
    Deno.removeSync(folder);
  }
}
