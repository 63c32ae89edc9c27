/** Turns the words that a command deletes or overwrites into the files that they stand for. */
import { basename, dirname, join } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { pathIn } from "../../kernel/shell/call.ts";
import type { Word } from "../../kernel/shell/script.ts";
import { wildcardSource } from "../../kernel/shell/wildcard.ts";
import { isMachineMade } from "./file_kinds.ts";
import { MAX_VISITED } from "./limits.ts";
import { isScratch } from "./places.ts";

const WILD = /[*?[]|[!@+]\(/;

/** A file, or some of the files below a folder. */
export interface Selection {
  /** Absolute, with the links above it resolved. */
  readonly root: string;
  /** Whether it reaches into a folder. */
  readonly deep: boolean;
  /** Whether it may take this file. Without it, all are taken. */
  picks?(path: string): boolean;
  /** Whether it takes nothing below this folder. */
  skips?(folder: string): boolean;
  /** Set when `picks` spares nothing that matters. */
  readonly takesAll?: boolean;
  /** The `git status` letters of the files that it may take. */
  readonly codes?: RegExp;
}

/** Where a path really is. A link at its end is what gets deleted, unless `follow` or a final slash says otherwise. */
export function located(path: string, { world: { files } }: Hook, follow = false): string {
  return follow || dirname(path) === path ? files.realPath(path) : join(files.realPath(dirname(path)), basename(path));
}

/** The paths that match a glob. One that matches nothing stands for itself, as in the shell. */
export function expandGlob(pattern: string, hook: Hook): string[] {
  const [top, ...parts] = pattern.split("/");
  const firstWild = parts.findIndex((part) => WILD.test(part));
  if (firstWild < 0 || isScratch(located(join(`${top}/`, ...parts.slice(0, firstWild)), hook, true), hook)) {
    return [pattern];
  }
  let paths = [`${top}/`];
  let visited = 0;
  const within = (folder: string): string[] => {
    const names = hook.world.files.list(folder) ?? [];
    if ((visited += names.length) > MAX_VISITED) throw new Error(`${pattern} matches more files than can be checked`);
    return names;
  };
  const below = (folder: string): string[] => [
    folder,
    ...within(folder).filter((name) => name[0] !== "." && !isMachineMade(name)).flatMap((name) =>
      below(join(folder, name))
    ),
  ];
  for (const part of parts) {
    const matches = WILD.test(part) &&
      new RegExp(`^${part[0] === "." ? "" : "(?!\\.)"}${wildcardSource(part)}$`, "s");
    paths = paths.flatMap((folder) => {
      if (!matches) return join(folder, part);
      if (part === "**") return below(folder);
      return within(folder).filter((name) => name === part || matches.test(name)).map((name) => join(folder, name));
    });
  }
  return paths.length > 0 ? paths : [pattern];
}

/** What a known word names from `cwd`, or null when it is relative and that folder is not known. */
export function named(word: Word, cwd: string | null, deep: boolean, hook: Hook): Selection[] | null {
  const path = pathIn(cwd, word.text);
  if (path === null) return null;
  const follow = /\/\.?$/.test(word.text);
  return (word.glob ? expandGlob(path, hook) : [path]).map((match) => ({ root: located(match, hook, follow), deep }));
}
