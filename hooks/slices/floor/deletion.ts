/** Works out what one call deletes, and what of that would be missed. */
import { basename, join } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { literal } from "../../kernel/shell/arguments.ts";
import type { Call, Word, Write } from "../../kernel/shell/script.ts";
import { wildcardSource } from "../../kernel/shell/wildcard.ts";
import { copyOperands, writesOf } from "../../kernel/shell/writes.ts";
import { cwdOf, earlierCalls } from "./chain.ts";
import { EVERYTHING_IN, isBackup, isDatabase, isMachineMade, isRebuildable } from "./file_kinds.ts";
import { transfersOf } from "./kept_earlier.ts";
import { fedBy, found } from "./listings.ts";
import { type Losses, lossesOf } from "./losses.ts";
import {
  covers,
  isDisposable,
  isForeign,
  isScratch,
  isSystemFolder,
  isTempPath,
  isWithin,
  systemPlace,
} from "./places.ts";
import { located, named, type Selection } from "./selection.ts";

const SOUNDS_DISPOSABLE = /te?mp(?!l)|cache|scratch|sock(et)?\b|pid_?file|lock_?file|log_?file/i;

/** What a call would delete that matters. */
export interface Deletion extends Losses {
  /** `/`, the home folder or a system folder, in words. When there is one, nothing else was looked at. */
  readonly system: string | null;
  /** Paths of the system or of another machine, which are not looked into. */
  readonly foreign: string[];
  /** Targets that cannot be worked out, and could be anything. */
  readonly unknown: Word[];
  /** A single file that cannot be worked out, for which the worst case stands in `files`. */
  readonly guessed?: Word;
}

interface Targets {
  guessed?: Word;
  system: string | null;
  readonly selections: Selection[];
  readonly foreign: string[];
  readonly unknown: Word[];
}

/** Finds what a call deletes, then looks at the facts. */
export async function deletionBy(call: Call, hook: Hook): Promise<Deletion> {
  const targets: Targets = { system: null, selections: [], foreign: [], unknown: [] };
  const earlier = await earlierCalls(call, hook);
  const deletes = writesOf(call).filter(({ kind }) => kind === "delete");
  if (call.remote) addRemote(call, deletes, (await hook.script()).calls, targets);
  else {
    const cwd = cwdOf(call, earlier, hook);
    for (const { target, recursive } of deletes) addWord(target, recursive, cwd, call, hook, targets);
    // Moving the home folder or /etc away breaks as much as deleting it.
    for (const { kind, path } of writesOf(call)) {
      if (kind === "move" && path) targets.system ??= systemPlace(path, hook);
    }
    if (call.program === "find") addFind(call, hook, targets);
    if (call.program === "rsync") addMirror(call, hook, targets);
  }
  for (const { root, deep, picks, takesAll } of targets.selections) {
    if (deep && (!picks || takesAll)) targets.system ??= systemPlace(root, hook);
  }
  if (targets.system) return { ...targets, files: [], repositories: [] };

  const local = targets.selections.filter(({ root }) => {
    const isOurs = !isForeign(root, hook) || isScratch(root, hook) || hook.world.files.checkout(root);
    if (!isOurs && !isDisposableElsewhere(root) && !isDisposable(root, hook)) targets.foreign.push(root);
    return isOurs;
  });
  const losses = await lossesOf(local, call, hook);
  // `mv src old && rm -r old` deletes what is still called src when the guard looks.
  for (const mover of earlier) {
    const moved = transfersOf(mover).filter(({ to, moves }) =>
      moves && deletes.some(({ path }) => path && covers(path, to))
    );
    const sources = moved.flatMap(({ from }) => named({ ...literal(from), glob: true }, null, true, hook) ?? []);
    if (sources.length > 0) losses.files.push(...(await lossesOf(sources, mover, hook)).files);
  }
  return { ...targets, ...losses };
}

function addWord(word: Word, deep: boolean, cwd: string | null, call: Call, hook: Hook, targets: Targets): void {
  const pattern: Word = word.known ? word : { ...literal(word.pieces.join("*")), glob: true };
  const selections = word.pieces[0] === "" ? fedBy(word, call, deep, hook) : named(pattern, cwd, deep, hook);
  const whole = deep && word.known &&
    named(literal(`/${word.text}`.replace(EVERYTHING_IN, "/.").slice(1)), cwd, true, hook)?.[0].root;
  if (whole) {
    targets.system ??= !word.glob && /^(\/private)?(\/var)?\/tmp$/.test(whole)
      ? `the system folder ${whole}`
      : systemPlace(whole, hook);
  }
  if (selections) return void targets.selections.push(...selections);

  // A script file's variables mostly come from its caller, so there is no judging them.
  if (call.file !== null || isRebuildable(word.pieces.join("x"))) return;
  const tail = word.pieces.at(-1)!;
  if (!word.known && SOUNDS_DISPOSABLE.test(word.text) && !/^\/\W*$/.test(tail)) return;
  if (deep || word.glob) targets.unknown.push(word);
  else if (cwd !== null) {
    // At worst, it is any file here whose name ends that way.
    targets.guessed = word;
    const ending = new RegExp(`${wildcardSource(tail)}$`);
    targets.selections.push({ root: located(cwd, hook, true), deep: true, picks: (path) => ending.test(path) });
  }
}

function addFind(find: Call, hook: Hook, targets: Targets): void {
  const selections = found(find, "delete", false, hook);
  if (selections) targets.selections.push(...selections);
  else if (find.file === null && !isRebuildable(find.args[0].text)) targets.unknown.push(find.args[0]);
}

/** `rsync --delete` deletes whatever the destination has and the source lacks. */
function addMirror(rsync: Call, hook: Hook, targets: Targets): void {
  const { sources, target, excluded } = copyOperands(rsync);
  if (!target || rsync.hasFlag("-n", "--dry-run", "--backup", "-b")) return;
  if (/^[^/]{2,}:/.test(target.text)) {
    if (!isDisposableElsewhere(target.text.replace(/^[^:]*:/, ""))) targets.foreign.push(target.text);
    return;
  }
  const folder = rsync.path(target);
  if (folder === null && rsync.file === null && !isRebuildable(target.text)) targets.unknown.push(target);
  for (const word of folder === null ? [] : sources.filter(({ glob }) => !glob)) {
    const source = rsync.path(word);
    const root = located(/(^|\/)\.?$/.test(word.text) ? folder! : join(folder!, basename(word.text)), hook, true);
    const picks = (path: string): boolean =>
      !excluded(path.slice(root.length)) && !(source && hook.world.files.stat(source + path.slice(root.length)));
    targets.selections.push({ root, deep: true, picks, takesAll: true });
  }
}

function addRemote(call: Call, deletes: readonly Write[], calls: readonly Call[], targets: Targets): void {
  let starter = call.parent;
  while (starter?.remote) starter = starter.parent;
  // A new container with nothing mounted holds nothing.
  if (starter?.is(starter.program, "run") && !starter.hasFlag("-v", "--volume", "--mount", "--volumes-from")) return;
  const moved = calls.slice(0, calls.indexOf(call)).findLast((cd) => cd.program === "cd" && cd.parent === call.parent);
  const folder = moved?.args[0]?.text ?? "";
  const finds = call.program === "find" ? [{ target: call.args[0], recursive: true }] : [];
  for (const { target, recursive } of [...deletes, ...finds]) {
    const word = target.from[0]?.program === "find" ? target.from[0].args[0] : target;
    const path = (/^[/~$]/.test(word.text) ? word.text : join(folder, word.text)).replace(EVERYTHING_IN, "/").replace(
      /(?<=.)\/+$/,
      "",
    );
    if (recursive && finds.length === 0 && word === target && (path === "/" || path === "~" || isSystemFolder(path))) {
      targets.system ??= `${path} on another machine`;
    } else if (
      (recursive || word.glob || word !== target || isDatabase(path) || isBackup(path)) && !isDisposableElsewhere(path)
    ) {
      targets.foreign.push(path);
    }
  }
}

/** Logs and temp-named folders of a server are not a build's leftovers, so fewer names count there. */
function isDisposableElsewhere(path: string): boolean {
  return isTempPath(path) || isMachineMade(path) ||
    !isWithin(path, "/var/log") && isRebuildable(basename(path.replace(EVERYTHING_IN, "")));
}
