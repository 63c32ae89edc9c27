import { withLf } from "../../kernel/edit.ts";
import type { Hook } from "../../kernel/hook.ts";
import { code, shortPath } from "../../kernel/text.ts";
import { MAX_FILE_BYTES, MAX_QUOTED_CHARS } from "./limits.ts";

/** A file's text with LF line endings: null for no file, undefined when it cannot be known. */
export type Content = string | null | undefined;

/** What one tool call does to one file, all its steps taken together. */
export interface Change {
  readonly path: string;
  readonly before: Content;
  readonly after: Content;
  /** Set for a shell's change: the words of the calls that make it, which is all there is when `after` is unknown. */
  readonly words?: string;
  /** The new text comes from a file that was there before the call. */
  readonly copied?: boolean;
  /** The file goes, but only to another name of the same kind. */
  readonly renamed?: boolean;
}

export function contentOf(path: string, { world: { files } }: Hook): Content {
  const text = files.read(path, MAX_FILE_BYTES);
  return text !== null ? withLf(text) : files.stat(path) ? undefined : null;
}

/** A path as a message names it. */
export function shown(path: string, { project }: Hook): string {
  return code(shortPath(path, project.root()), 200);
}

export function quoted(text: string): string {
  return code(text, MAX_QUOTED_CHARS);
}

/** The items of `these` that `those` lacks, each copy counted. */
export function lacking(these: readonly string[], those: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const item of those) left.set(item, (left.get(item) ?? 0) + 1);
  return these.filter((item) => left.set(item, (left.get(item) ?? 0) - 1).get(item)! < 0);
}
