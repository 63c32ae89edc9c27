/** Which files a `find`, `ls`, `grep -l` or `git ls-files` would hand to a command, worked out without running it. */
import { basename, dirname, join } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { literal } from "../../kernel/shell/arguments.ts";
import type { Call, Word } from "../../kernel/shell/script.ts";
import { isMachineMade } from "./file_kinds.ts";
import { findFilter } from "./find_filter.ts";
import { covers } from "./places.ts";
import { SEARCH_VALUED } from "./secrets/readers.ts";
import { located, named, type Selection } from "./selection.ts";

const FILTER = /^(sort|uniq|head|tail|tac|tr|tee|where(-object)?|select(-object)?|sort-object|\?)$/;

/** What a `find` call acts on, or null when its starting points are not known. */
export function found(find: Call, action: "delete" | "exec" | "print", deep: boolean, hook: Hook): Selection[] | null {
  const filter = findFilter(find, action);
  if (filter.names.length > 0 && filter.names.every(isMachineMade)) return [];
  return each(filter.roots, find, hook, ({ root }, word) => {
    const shown = word.glob ? join(dirname(word.text), basename(root)) : word.text;
    const partsOf = (path: string): string[] => path.slice(root.length).split("/").filter(Boolean);
    return {
      takesAll: filter.takesAll && filter.picks(shown, ["a", "b", "c"], deep),
      picks: (path) => filter.picks(shown, partsOf(path), deep),
      skips: (folder) => filter.skips(shown, partsOf(folder), deep),
    };
  });
}

/** The files whose names a call may print, or null when there is no telling. */
function listedBy(source: Call, deep: boolean, hook: Hook): Selection[] | null {
  const { program, pipedFrom, cwd } = source;
  if (source.remote) return null;
  if (program === "find") return found(source, "print", deep, hook);
  if (program === "ls") return each(source.operands(), source, hook, ({ root }) => deep ? {} : oneLevel(root));
  if (program === "git") return cwd === null ? null : listedByGit(source, cwd, hook);
  if (pipedFrom && FILTER.test(program)) return narrowed(listedBy(pipedFrom, deep, hook), () => true);
  if (/^fd(find)?$/.test(program)) {
    const { operands, values } = source.parse(["-e", "-t", "-E", "-d", "--extension", "--type", "--exclude"]);
    const endings = values("-e", "--extension").map(({ text }) => `.${text}`);
    const picks = (path: string): boolean => endings.length === 0 || endings.some((ending) => path.endsWith(ending));
    const name = plainPattern(operands[0]);
    return each(
      operands.slice(1),
      source,
      hook,
      () => ({ picks: (path) => picks(path) && (!name || path.split("/").some((part) => name.test(part))) }),
    );
  }
  if (!/^([ef]?grep|rg)$/.test(program)) return null;
  const { operands, has } = source.parse(SEARCH_VALUED);
  if (has("-l", "-L", "--files", "--files-with-matches", "--files-without-match")) {
    return each(operands.slice(has("-e", "-f", "--files") ? 0 : 1), source, hook, () => ({ picks: () => true }));
  }
  if (!pipedFrom || has("-o")) return null;
  const pattern = has("-v", "-e", "-f", "-F") ? null : plainPattern(operands[0]);
  return narrowed(listedBy(pipedFrom, deep, hook), (path) => !pattern || pattern.test(path));
}

/** A pattern that means the same to grep and to JavaScript, as a test that may match too much but never too little. */
function plainPattern(word: Word | undefined): RegExp | null {
  const [, body] = word?.known && /^\^?((?:[\w./-]|\\\.)+\$?)$/.exec(word.text) || [];
  // Only the end of a printed name is surely in the absolute path.
  return body ? new RegExp(body.replace(/^(\\?\.\/)+/, "").replace(/\$$/, "($|/)"), "i") : null;
}

function listedByGit(git: Call, cwd: string, hook: Hook): Selection[] | null {
  const { operands, has, afterDashes } = git.parse(["-x", "--exclude"]);
  const lists = git.is("git", "ls-files");
  if (!lists && !(git.is("git", "diff") && has("--name-only"))) return null;
  if (has("-d", "--deleted") && !has("-m", "--modified", "-o", "--others")) return [];
  const filter = git.option("--diff-filter")?.text ?? "";
  const tracked = /^[DU]+$/.test(filter) ? new RegExp(`[${filter}]`) : /[^?!]{2}/;
  const others = has("-i", "--ignored") ? /!!/ : has("--exclude-standard") ? /\?\?/ : /\?\?|!!/;
  const codes = !lists || !has("-o", "--others") ? tracked : has("-m", "-c") ? /../ : others;
  const patterns = (lists ? operands.slice(1) : afterDashes ?? []).map((word) => git.path(word));
  const picks = (path: string): boolean =>
    patterns.length === 0 || patterns.some((pattern) => !pattern || covers(located(pattern, hook), path));
  return [{ root: located(cwd, hook, true), deep: true, codes, picks }];
}

function oneLevel(root: string): Partial<Selection> {
  return { picks: (path) => path === root || dirname(path) === root, skips: (folder) => folder !== root };
}

function narrowed(selections: Selection[] | null, picks: (path: string) => boolean): Selection[] | null {
  return selections?.map((wide) => ({
    ...wide,
    takesAll: false,
    picks: (path) => picks(path) && (wide.picks?.(path) ?? true),
  })) ?? null;
}

function each(
  words: readonly Word[],
  call: Call,
  hook: Hook,
  refine: (selection: Selection, word: Word) => Partial<Selection>,
): Selection[] | null {
  const lists = (words.length > 0 ? words : [literal(".")]).map((word) =>
    word.known
      ? named(word, call.cwd, true, hook)?.map((selection) => ({ ...selection, ...refine(selection, word) }))
      : null
  );
  return lists.every((list) => list) ? lists.flatMap((list) => list!) : null;
}

/** The files that an unknown word stands for, when it is wholly the output of a listing. */
export function fedBy(word: Word, call: Call, deep: boolean, hook: Hook): Selection[] | null {
  const [source, ...others] = word.from;
  if (!source || others.length > 0 || word.pieces[0] !== "" || !/^\/?$/.test(word.pieces.slice(1).join(""))) {
    return null;
  }
  let starter = call.parent;
  while (starter && starter !== source) starter = starter.parent;
  return starter?.program === "find" ? found(source, "exec", deep, hook) : listedBy(source, deep, hook);
}
