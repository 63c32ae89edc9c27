/** The paths that packages own: files, folders, and patterns with `*`, `?` and `**`. Brackets are plain characters. */
import { normalize } from "pathe";
import { MAX_PATH_CHARS } from "./limits.ts";

/** Case is dropped, as two names that differ only by it are one file on macOS and Windows. */
function partsOf(path: string): string[] {
  return normalize(path.slice(0, MAX_PATH_CHARS)).toLowerCase().split("/").filter((part) => part && part !== ".");
}

/**
 * Whether some sequence fits both patterns, in which `star` stands for any run of items. It visits each pair of
 * positions once, so no pattern makes it slow.
 */
function meet(
  a: ArrayLike<string>,
  b: ArrayLike<string>,
  star: string,
  fit: (x: string, y: string) => boolean,
): boolean {
  const width = b.length + 1;
  const reached = new Set([0]);
  for (const at of reached) {
    const [i, j] = [Math.floor(at / width), at % width];
    if (a[i] === star || b[j] === star) {
      if (i < a.length) reached.add(at + width);
      if (j < b.length) reached.add(at + 1);
    } else if (i < a.length && j < b.length && fit(a[i], b[j])) reached.add(at + width + 1);
  }
  return reached.has(a.length * width + b.length);
}

function namesMeet(a: string, b: string): boolean {
  return /[*?]/.test(a + b) ? meet(a, b, "*", (x, y) => x === y || x === "?" || y === "?") : a === b;
}

/** An entry of `owns`, ready for comparing. A folder owns all that is in it. */
export function claimOf(path: string): string[] {
  return [...partsOf(path), "**"];
}

function isPlain(parts: readonly string[]): boolean {
  return !parts.some((part) => /[*?]/.test(part));
}

/** Whether a file could lie under both entries. */
export function claimsMeet(a: readonly string[], b: readonly string[]): boolean {
  if (a[0] !== b[0] && isPlain([a[0], b[0]])) return false;
  // Were `src/a.ts` taken for a folder, it could hold a match of any `**` pattern.
  const asFile = (claim: readonly string[]): readonly string[] =>
    /.\.[^.*]+$/.test(claim.at(-2) ?? "") ? claim.slice(0, -1) : claim;
  const plain = isPlain(a.slice(0, -1)) && isPlain(b.slice(0, -1));
  return plain ? meet(a, b, "**", namesMeet) : meet(asFile(a), asFile(b), "**", namesMeet);
}

export function ownsFile(owns: readonly string[], file: string): boolean {
  return owns.some((path) => meet(claimOf(path), partsOf(file), "**", namesMeet));
}

/** Why an entry cannot stand in `owns`, if it cannot. */
export function pathFault(path: string): string | undefined {
  if (path.length > MAX_PATH_CHARS) return `is longer than ${MAX_PATH_CHARS} characters`;
  if (/^([\\/]|~[\\/]|[a-z]:)/i.test(path) || partsOf(path)[0] === "..") return "is not a path inside the project";
  if (/\{[^{}]*[,:][^{}]*\}/.test(path)) return "has braces: list each path";
}
