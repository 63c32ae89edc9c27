/** Finds changes, and reads their logs. No Markdown is read here, so that the status line stays cheap. */
import { nearestWord } from "../../../kernel/nearest_word.ts";
import { code } from "../../../kernel/text.ts";
import { once } from "../../../kernel/values.ts";
import { MAX_LOG_BYTES, MAX_PACKAGES } from "../limits.ts";
import { fold, isOpen, type Log, type Move, type PackageState, parseLog, type Progress } from "./log.ts";
import { ARCHIVE, byId, CHANGES, isId, LOG, sameId, type Store } from "./store.ts";
import { type Summary, summaryOf } from "./summary.ts";

export interface Folder {
  readonly id: string;
  readonly dir: string;
}

/** A change as its log has it. */
export interface Logged extends Folder, Progress, Pick<Summary, "movedAt" | "torn"> {
  /** All of it, read at the first call. */
  log(): Log;
}

/** A package that has a file, or events, or both. */
export interface Slot {
  readonly id: string;
  readonly state: PackageState;
  readonly last?: Move;
  readonly file?: string;
}

/** The log is the last file that `specify` writes, so a folder without one is no change yet. */
export function openFolders(store: Store): Folder[] {
  return store.list(CHANGES).filter(isId).map((id) => ({ id, dir: `${CHANGES}/${id}` }))
    .filter(({ dir }) => store.has(`${dir}/${LOG}`));
}

export function allFolders(store: Store): Folder[] {
  const archived = store.list(ARCHIVE).map((name) => ({ id: name.slice(11), dir: `${ARCHIVE}/${name}` }));
  return [...openFolders(store), ...archived.filter(({ id, dir }) => isId(id) && store.has(`${dir}/${LOG}`))];
}

export function readLog(store: Store, folder: Folder): Logged {
  const file = `${folder.dir}/${LOG}`;
  const text = once(() => store.read(file, MAX_LOG_BYTES) ?? "");
  const log = once(() => parseLog(file, text()));
  const { state, last, movedAt, torn } = summaryOf(store, file, text);
  return { ...folder, log, state, last: fold(last).last, movedAt, torn };
}

export function latestFirst(a: Logged, b: Logged): number {
  return b.movedAt - a.movedAt;
}

/** The changes that are neither archived nor canceled. The first, which moved last, is the active one. */
export function openChanges(store: Store): Logged[] {
  return openFolders(store).map((folder) => readLog(store, folder)).filter(({ state }) => isOpen(state))
    .sort(latestFirst);
}

export function folderNamed(store: Store, id: string): Folder | undefined {
  const named = (folder: Folder): boolean => sameId(folder.id, id);
  return openFolders(store).find(named) ?? allFolders(store).find(named);
}

/** The change of this id, or without one the active change. */
export function findChange(store: Store, id?: string): Logged {
  const folder = id === undefined ? undefined : folderNamed(store, id);
  const change = id === undefined ? openChanges(store)[0] : folder && readLog(store, folder);
  if (change) return change;
  if (id === undefined) throw new Error("Cannot find an open change.\nNext: claudetto spec specify ID");
  const near = nearestWord(id, allFolders(store).map(({ id }) => id));
  throw new Error(
    `Cannot find the change ${code(id)}.${near ? ` Did you mean \`${near}\`?` : ""}\nNext: claudetto spec list`,
  );
}

/** A package whose file was deleted stays, so that deleting it finishes nothing. */
export function slotsOf(store: Store, { dir, last }: Logged): Slot[] {
  const slots = new Map<string, Slot>();
  for (const [key, event] of last) {
    slots.set(key, { id: event.package!, state: event.state as PackageState, last: event });
  }
  for (const { file, stem } of store.documents(`${dir}/packages`).filter(({ stem }) => isId(stem))) {
    slots.set(stem.toLowerCase(), { id: stem, state: "planned", ...slots.get(stem.toLowerCase()), file });
  }
  if (slots.size > MAX_PACKAGES) throw new Error(`Cannot read ${dir}: it has more than ${MAX_PACKAGES} packages`);
  return [...slots.values()].sort((a, b) => byId(a.id, b.id));
}

/** The changes that a package's name, `P1` or `CHANGE/P1`, could mean. One in which it is still open comes first. */
export function changesHolding(store: Store, name: string): Logged[] {
  const [id, change] = name.split("/").reverse();
  const changes = change === undefined ? openChanges(store) : [findChange(store, change)];
  const holding = changes.flatMap((change) =>
    slotsOf(store, change).filter((slot) => sameId(slot.id, id)).map(({ state }) => ({ change, state }))
  );
  const open = holding.filter(({ state }) => isOpen(state));
  return (open.length > 0 ? open : holding.slice(0, 1)).map(({ change }) => change);
}

/** Canceled packages count as neither. */
export function tally(slots: readonly Slot[]): { done: string[]; total: number } {
  const done = slots.filter(({ state }) => state === "done").map(({ id }) => id);
  return { done, total: slots.filter(({ state }) => state !== "canceled").length };
}
