/** Finds what would really be lost if some files went. */
import { basename, dirname, join, relative } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { listOf, shortPath } from "../../kernel/text.ts";
import { isAmongSources, isIgnoredOutput, isMachineMade, isRebuildable, isRebuildableSource } from "./file_kinds.ts";
import { MAX_LOSSES, MAX_VISITED } from "./limits.ts";
import { isAgentsOwn } from "./made.ts";
import { isDisposable, isScratch, isWithin } from "./places.ts";
import { keptEarlier } from "./kept_earlier.ts";
import type { Selection } from "./selection.ts";
import { isTracked, unsavedBefore } from "./status.ts";

/** The parts of `.git` without which its history is gone. */
const HISTORY = /\/\.git(\/(objects|refs|logs|modules)(\/.*)?|\/packed-refs|\/HEAD)?$/;
const NO_HISTORY = /\.lock$|\/tmp_\w+$|\/refs\/(remotes|original)(\/|$)/;
/** An ignored file of this size with no extension is a compiled program. */
const PROGRAM_BYTES = 100_000;

/** What some selections would take for good. */
export interface Losses {
  /** Files whose content no commit, stash or copy holds. */
  readonly files: string[];
  /** The tops of the repositories whose history would go. */
  readonly repositories: string[];
}

/** Looks at the disk and at `git status`. Throws when there are too many files to look at. */
export async function lossesOf(selections: readonly Selection[], call: Call, hook: Hook): Promise<Losses> {
  const { files } = hook.world;
  const lost = new Set<string>();
  const repositories = new Set<string>();
  const isKept = await keptEarlier(call, hook);
  const project = files.realPath(hook.project.root());
  let visited = 0;

  function consider(path: string, selection: Selection, ignored = false): void {
    const info = (selection.picks?.(path) ?? true) ? files.stat(path) : null;
    if (info?.kind !== "file" || info.link || info.size === 0) return;
    if (ignored && info.size > PROGRAM_BYTES && !basename(path).includes(".")) return;
    // An editor's or a merge's spare copy of a file that is still there.
    const original = path.replace(/(\.bak|\.orig|~)$/, "");
    if (original !== path && files.stat(original) && !selections.some(({ root }) => root === original)) return;
    if (!isKept(path) && !isAgentsOwn(path, hook)) lost.add(path);
  }

  /** Files that git has no copy of. */
  async function walk(path: string, selection: Selection, ignored = false): Promise<void> {
    if (lost.size >= MAX_LOSSES || isDisposable(path, hook)) return;
    if (++visited > MAX_VISITED) {
      if (lost.size > 0) return;
      throw new Error(`${selection.root} holds more files than can be checked`);
    }
    const info = files.stat(path);
    if (info?.kind !== "folder") return consider(path, selection, ignored);
    if (info.link || !selection.deep || selection.skips?.(path)) return;
    const names = files.list(path) ?? [];
    if (names.includes(".git") && await inRepository(path, selection)) return;
    const isOutput = isAmongSources(shortPath(path, project)) ? isRebuildableSource : isRebuildable;
    for (const name of names) if (!isOutput(name)) await walk(join(path, name), selection);
  }

  /** Says whether git could tell what is unsaved at `path`. */
  async function inRepository(path: string, selection: Selection): Promise<boolean> {
    const unsaved = await unsavedBefore(call, path, hook);
    if (!unsaved) return false;
    const { root, changes } = unsaved;
    const takesHistory = path === root && (selection.picks?.(`${root}/.git/objects/00/0`) ?? true) && !selection.codes;
    if (takesHistory && !isKept(`${root}/.git`)) repositories.add(root);
    for (const change of changes) {
      const changed = join(root, change.path).replace(/\/$/, "");
      const start = isWithin(changed, path) ? changed : isWithin(path, changed) ? path : null;
      // What is staged can be had back from the index.
      if (!start || change.code[1] === " " || selection.codes?.test(change.code) === false) continue;
      const ignored = change.code === "!!";
      const rebuildable = isTracked(change) || !ignored && isAmongSources(change.path)
        ? isRebuildableSource(relative(root, start))
        : isRebuildable(relative(dirname(changed), start)) || ignored && isIgnoredOutput(basename(changed));
      if (!rebuildable) await walk(start, selection, ignored);
    }
    return true;
  }

  for (const selection of selections) {
    const { root, deep } = selection;
    const inProject = shortPath(root, project);
    if (isMachineMade(inProject) || isScratch(root, hook) || isDisposable(root, hook)) continue;
    const info = files.stat(root);
    if (!info || info.link || info.kind === "folder" && !deep) continue;
    if (/\/\.git(\/|$)/.test(root)) {
      const takesHistory = HISTORY.test(root) && !NO_HISTORY.test(root) &&
        (selection.picks?.(`${root}/objects/00/0`) ?? true);
      if (takesHistory && !isKept(root)) repositories.add(root.replace(/\/\.git(\/.*)?$/, ""));
    } else if (isAgentsOwn(root, hook) || await inRepository(root, selection)) continue;
    // Outside the project only the last name counts: ~/build/thesis is nobody's output.
    else if (!isRebuildable(inProject === root ? basename(root) : inProject)) await walk(root, selection);
  }
  return { files: [...lost], repositories: [...repositories] };
}

/** Paths as a message lists them. */
export function listPaths(paths: readonly string[], hook: Hook): string {
  const { files, env } = hook.world;
  const home = files.realPath(env.places().home);
  const shown = paths.map((path) => shortPath(path, files.realPath(hook.project.root())))
    .map((path) => isWithin(path, home) ? `~${path.slice(home.length)}` : path);
  return paths.length >= MAX_LOSSES ? listOf([...shown.slice(0, 3), "many more"], 4) : listOf(shown);
}
