/** Keeps a folder equal to a generated plugin, without ever deleting a file that it did not write. */
import { dirname, join } from "pathe";
import { readText, realPathOf } from "../../adapters/disk.ts";
import { discard, filesUnder, holds, type Item, place } from "../../adapters/folder.ts";

/** Lists the generated files, a line each. */
const LIST = ".claude-plugin/generated.txt";
/** Claude Code may write a mod's type declarations into the folder, and macOS its view settings. */
const CLIENTS_OWN = /^\.claude-plugin\/types\/|(^|\/)\.DS_Store$/;

export interface FolderState {
  readonly dir: string;
  /** Missing, or not as generated. */
  readonly differing: readonly Item[];
  /** Generated earlier, and no more. */
  readonly stale: readonly string[];
  /** Put there by someone else. */
  readonly foreign: readonly string[];
  /** It is empty, or was generated. */
  readonly ours: boolean;
}

/** With no items, every generated file is stale. */
export function compareFolder(dir: string, items: readonly Item[]): FolderState {
  const list = { path: LIST, text: items.map(({ path }) => `${path}\n`).sort().join("") };
  const wanted = items.length > 0 ? [list, ...items] : [];
  const listed = [LIST, ...(readText(join(dir, LIST)) ?? "").split(/\r?\n/)];
  const present = filesUnder(dir).filter((path) => !CLIENTS_OWN.test(path));
  const extra = present.filter((path) => !wanted.some((item) => item.path === path));
  return {
    dir,
    differing: wanted.filter((item) => !holds(dir, item)),
    stale: extra.filter((path) => listed.includes(path)),
    foreign: extra.filter((path) => !listed.includes(path)),
    ours: present.length === 0 || present.includes(LIST),
  };
}

/** Throws unless the folder may be written. */
export function checkFolder({ dir, ours, differing }: FolderState): void {
  if (!ours) throw new Error(`Cannot write the plugin to ${dir}: it holds other files`);
  const root = join(realPathOf(dir), "/");
  const led = differing.find(({ path }) => !join(realPathOf(dirname(join(dir, path))), "/").startsWith(root));
  if (led) throw new Error(`Cannot write ${join(dir, led.path)}: a link leads it out of ${dir}`);
}

export function syncFolder(state: FolderState): void {
  checkFolder(state);
  for (const path of state.stale) discard(state.dir, path);
  for (const item of state.differing) place(state.dir, item);
}
