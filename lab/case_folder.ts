import { namesIn, readText, statOf } from "../hooks/adapters/disk.ts";
import type { CaseFile } from "./case.ts";

/** Bounds the walk of a folder that links to itself. */
const MAX_DEPTH = 8;

/** The cases in a folder and below it. Their ids are their paths there, after `prefix`. */
export function casesIn(dir: string, prefix = "", depth = 0): CaseFile[] {
  return (namesIn(dir) ?? []).flatMap((name) => {
    const path = `${dir}/${name}`;
    if (/\.jsonc?$/i.test(name)) return [{ id: prefix + name.replace(/\.\w+$/, ""), path, text: readText(path) ?? "" }];
    return depth < MAX_DEPTH && statOf(path)?.isDirectory ? casesIn(path, `${prefix}${name}/`, depth + 1) : [];
  });
}
