/** A change with its files read. */
import { code, lineAt, listOf, oneLine } from "../../../kernel/text.ts";
import { MAX_DOCUMENT_BYTES, MAX_FAULTS_SHOWN, MAX_LIST_ITEMS, MAX_OWNED_PATHS } from "../limits.ts";
import { changesHolding, type Logged, type Slot, slotsOf } from "./changes.ts";
import { type Document, readDocument } from "./document.ts";
import { LOG, sameId, type Store } from "./store.ts";

export const SIZES = ["trivial", "medium", "large"] as const;
export type Size = (typeof SIZES)[number];

export interface Package extends Slot {
  readonly document: Document;
  readonly title: string;
  readonly wave: number;
  readonly deps: readonly string[];
  readonly owns: readonly string[];
  readonly satisfies: readonly string[];
  readonly verify: string;
}

export interface Change extends Logged {
  readonly document: Document;
  readonly size: Size;
  /** By wave, then by id. */
  readonly packages: readonly Package[];
}

export function loadChange(store: Store, logged: Logged): Change {
  const document = readDocument(store, `${logged.dir}/change.md`);
  const size = SIZES.find((size) => sameId(size, document.value("size"))) ?? "medium";
  const packages = slotsOf(store, logged)
    .map((slot) => packageOf(slot, readDocument(store, slot.file ?? `${logged.dir}/packages/${slot.id}.md`)));
  if (packages.flatMap(({ owns }) => owns).length > MAX_OWNED_PATHS) {
    throw new Error(`Cannot read ${logged.dir}: its packages own more than ${MAX_OWNED_PATHS} paths. Name folders.`);
  }
  return { ...logged, document, size, packages: packages.sort((a, b) => a.wave - b.wave) };
}

export function packageOf(slot: Slot, document: Document): Package {
  const [deps, owns, satisfies] = ["deps", "owns", "satisfies"].map((key) => {
    const items = document.list(key);
    if (items.length <= MAX_LIST_ITEMS) return items;
    throw new Error(`Cannot read ${document.file}: \`${key}\` holds more than ${MAX_LIST_ITEMS} entries`);
  });
  const [title, wave, verify] = ["title", "wave", "verify"].map(document.value);
  return { ...slot, document, title, wave: Number(wave) || 1, deps, owns, satisfies, verify };
}

export function packageNamed(change: Change, id: string): Package | undefined {
  return change.packages.find((pack) => sameId(pack.id, id));
}

/** A package with its change. */
export interface Target {
  readonly change: Change;
  readonly pack: Package;
}

/** The package named `P1` or `CHANGE/P1`. */
export function findPackage(store: Store, name: string): Target {
  const id = name.split("/").at(-1)!;
  const holding = changesHolding(store, name);
  if (holding.length === 0) throw new Error(`Cannot find the package ${code(name)}.\nNext: claudetto spec status`);
  if (holding.length > 1) {
    const names = holding.map((change) => `${change.id}/${id}`);
    throw new Error(`Cannot tell which ${id} is meant: there are ${listOf(names, 5)}. Name one in that form.`);
  }
  const change = loadChange(store, holding[0]);
  return { change, pack: packageNamed(change, id)! };
}

/** Where a text has the given bracketed words, as `file:line: [WORDS: the rest]`. */
export function bracketsIn(file: string, text: string, words: string): string[] {
  const found = text.matchAll(
    new RegExp(String.raw`\[\s{0,9}${words.replace(" ", "[\\s_-]{1,9}")}\b[^\]]{0,300}\]?`, "gi"),
  );
  return [...found].slice(0, MAX_FAULTS_SHOWN).map((match) =>
    `${file}:${lineAt(text, match.index)}: ${oneLine(match[0])}`
  );
}

/** The open questions in any file of a change. A file too large to read, such as a picture, holds none. */
export function markersOf(store: Store, { dir }: Logged): string[] {
  return store.walk(dir).filter((file) => file !== `${dir}/${LOG}`).flatMap((file) =>
    bracketsIn(file, store.world.files.read(store.path(file), MAX_DOCUMENT_BYTES) ?? "", "NEEDS CLARIFICATION")
  );
}
