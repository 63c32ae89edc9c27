/** The data folder: logs as `<name>.jsonl`, values as `<name>.json` and claims as empty `<name>.claim` files. */
import { basename, dirname } from "pathe";
import { type Records, type Rotation, STORE_FORMAT, type StorePort } from "../kernel/ports/store.ts";
import { redactValue } from "../kernel/redact.ts";
import { type Fields, messageOf, parseFields } from "../kernel/values.ts";
import { inFolderOf, namesIn, readText, replaceFile, statOf, unlessAbsent, writeAll } from "./disk.ts";
import { linesFrom, readAt } from "./lines.ts";

export const PRIVATE = { file: 0o600, folder: 0o700 } as const;
const ENDINGS = [".jsonl", ".json", ".claim"];
const DAY_MS = 86_400_000;

export function storePort(root: string): StorePort {
  const pathOf = (name: string): string => {
    if (/(^|\/)\.{0,2}(\/|$)|\\/.test(name)) throw new Error(`Cannot use "${name}" as a name in the store`);
    return `${root}/${name}`;
  };
  return {
    append: (log, records, rotation) => append(pathOf(log), [records].flat(), rotation),
    records: <T = Fields>(log: string, offset = 0) => records(`${pathOf(log)}.jsonl`, offset) as Records<T>,
    get: <T>(name: string) => get(`${pathOf(name)}.json`) as T | null,
    put: (name, value) =>
      replaceFile(
        `${pathOf(name)}.json`,
        `${JSON.stringify({ v: STORE_FORMAT, value: redactValue(value) })}\n`,
        PRIVATE,
      ),
    claim: (name) => claim(`${pathOf(name)}.claim`),
    remove: (name) => ["", ...ENDINGS].forEach((ending) => remove(pathOf(name) + ending)),
    list: (folder) => list(pathOf(folder)),
    prune: (folder, days) => prune(pathOf(folder), Date.now() - days * DAY_MS),
    fault: () => fault(root),
  };
}

function append(log: string, records: readonly object[], rotation?: Rotation): void {
  const path = `${log}.jsonl`;
  const lines = records.map((record) => `${JSON.stringify({ v: STORE_FORMAT, ...redactValue(record) })}\n`).join("");
  const open = (): Deno.FsFile => Deno.openSync(path, { read: true, append: true, create: true, mode: PRIVATE.file });
  const file = inFolderOf(path, PRIVATE.folder, open);
  let size: number;
  try {
    size = file.seekSync(0, Deno.SeekMode.End);
    // A writer that was killed leaves a torn line, which must not swallow this record.
    const torn = size > 0 && readAt(file, size - 1, 1)[0] !== 10;
    writeAll(file, torn ? `\n${lines}` : lines);
  } finally {
    file.close();
  }
  if (rotation && size + lines.length >= rotation.atBytes) rotate(log, rotation);
}

/** Each rotation gets a name of its own, so that two at once overwrite nothing. */
function rotate(log: string, { atBytes, keep }: Rotation): void {
  const lock = `${log}.rotating`;
  if (!takeLock(lock, 60_000)) return;
  try {
    if ((statOf(`${log}.jsonl`)?.size ?? 0) < atBytes) return;
    const aside = list(dirname(log)).filter((name) => name.replace(/\.\d+$/, ".") === `${basename(log)}.`);
    const stamp = Math.max(Date.now(), Number(aside.at(-1)?.split(".").pop() ?? 0) + 1);
    Deno.renameSync(`${log}.jsonl`, `${log}.${stamp}.jsonl`);
    for (const name of aside.slice(0, Math.max(0, aside.length + 1 - keep))) remove(`${dirname(log)}/${name}.jsonl`);
  } finally {
    releaseLock(lock);
  }
}

/** True for one caller at a time. A lock that was taken over `staleMs` ago counts as released. */
export function takeLock(path: string, staleMs: number): boolean {
  if (Date.now() - (statOf(path)?.mtime?.getTime() ?? Infinity) > staleMs) remove(path);
  return claim(path);
}

export function releaseLock(path: string): void {
  remove(path);
}

function records(path: string, from: number): Records {
  const found: Fields[] = [];
  let offset = Math.min(from, readable(() => statOf(path))?.size ?? 0);
  let skipped = 0;
  readable(() => {
    for (const { text, end } of linesFrom(path, from)) {
      const record = parseFields(text);
      if (record?.v === STORE_FORMAT) found.push(record);
      else if (end - offset > 2) skipped++;
      offset = end;
    }
  });
  return { records: found, offset, skipped };
}

function get(path: string): unknown {
  const stored = parseFields(readable(() => readText(path)) ?? "{}");
  return stored?.v === STORE_FORMAT ? stored.value ?? null : null;
}

/** A data folder that may not be read is as good as empty. `fault` reports it. */
function readable<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return null;
    throw error;
  }
}

function claim(path: string): boolean {
  const create = (): void => Deno.openSync(path, { write: true, createNew: true, mode: PRIVATE.file }).close();
  try {
    inFolderOf(path, PRIVATE.folder, create);
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists && statOf(path)) return false;
    throw error;
  }
}

function remove(path: string): void {
  unlessAbsent(() => Deno.removeSync(path, { recursive: true }));
}

function list(dir: string): string[] {
  const names = (readable(() => namesIn(dir)) ?? []).filter((name) => !name.startsWith("."));
  return [...new Set(names.map((name) => name.replace(/\.(jsonl?|claim)$/, "")))].sort();
}

function prune(dir: string, before: number): void {
  const stale = (path: string): boolean => {
    const info = unlessAbsent(() => Deno.lstatSync(path));
    if (!info?.mtime || info.mtime.getTime() >= before) return false;
    return !info.isDirectory || (namesIn(path) ?? []).every((name) => stale(`${path}/${name}`));
  };
  for (const name of namesIn(dir) ?? []) if (stale(`${dir}/${name}`)) remove(`${dir}/${name}`);
}

function fault(root: string): string | null {
  const probe = `${root}/.probe`;
  try {
    replaceFile(probe, "claudetto checks here that it can write.\n", PRIVATE);
    remove(probe);
    return null;
  } catch (error) {
    return messageOf(error).replace(/ \(os error.*/s, "");
  }
}
