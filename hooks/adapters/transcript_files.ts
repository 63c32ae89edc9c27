/** Where Claude Code keeps its transcripts. */
import { join } from "pathe";
import { namesIn, realPathOf, statOf } from "./disk.ts";

/** A subagent's transcript lies three folders below its project's. */
const MAX_DEPTH = 6;

/** The transcripts at a path, which may be one itself. A folder that links lead to again is read once. */
export function transcriptsAt(path: string, depth = 0, seen = new Set<string>()): string[] {
  if (depth > 0 && path.endsWith(".jsonl")) return [path];
  if (!statOf(path)?.isDirectory) return depth === 0 ? [path] : [];
  const real = realPathOf(path);
  if (depth >= MAX_DEPTH || seen.has(real)) return [];
  seen.add(real);
  return (namesIn(path) ?? []).flatMap((name) => transcriptsAt(join(path, name), depth + 1, seen));
}

/** The name of a project's folder under `projects`, short of the hash that ends a name of over 200 characters. */
export function projectFolderName(dir: string): string {
  return dir.replace(/[^a-zA-Z0-9]/g, "-").slice(0, 200);
}
