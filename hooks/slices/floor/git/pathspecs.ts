import { join } from "pathe";
import { pathIn } from "../../../kernel/shell/call.ts";
import type { Word } from "../../../kernel/shell/script.ts";
import { covers } from "../places.ts";
import type { Repository } from "./repository.ts";

const MAGIC = /^:(?:\(([^)]*)\)|([/!^]*):?)/;

/** A test of whether pathspecs may cover an absolute path. With none, `fallback` is the folder that is covered. */
export function mayCover(
  specs: readonly Word[],
  { root, cwd }: Repository,
  fallback: string,
): (path: string) => boolean {
  const patterns = specs.map(({ text, known, pieces }) => {
    const [magic = "", long = "", short = ""] = MAGIC.exec(text) ?? [];
    const from = /top/.test(long) || short.includes("/") ? root : cwd;
    const name = (known ? text : pieces.join("*")).slice(magic.length);
    // A value that is not known may climb out of the folder.
    const pattern = pieces[0] === "" && !known ? join(root, name) : pathIn(from, name || ".") ?? root;
    return { pattern, excludes: /exclude/.test(long) || /[!^]/.test(short), known };
  });
  const taken = patterns.filter(({ excludes }) => !excludes).map(({ pattern }) => pattern);
  const spared = patterns.filter(({ excludes, known }) => excludes && known);
  return (path) =>
    (taken.length > 0 ? taken : [fallback]).some((pattern) => covers(pattern, path)) &&
    !spared.some(({ pattern }) => covers(pattern, path));
}
