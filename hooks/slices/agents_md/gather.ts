/** Reads instruction files with all that they import. */
import { dirname } from "pathe";
import { clientSettings } from "../../kernel/client_settings.ts";
import type { Hook } from "../../kernel/hook.ts";
import { MAX_IMPORT_HOPS, MAX_IMPORTS, MAX_INSTRUCTION_BYTES } from "./limits.ts";
import { type Instructions, readInstructions } from "./markdown.ts";
import { liesBelow, pathFrom, type Place } from "./places.ts";

export interface Loaded {
  readonly path: string;
  readonly text: string;
}

export interface Gathered {
  readonly files: Loaded[];
  /** Paths that lead out of an untrusted project, and so were not read. */
  readonly outside: string[];
  readonly tooLarge: string[];
}

const NOT_TEXT = /\.(png|jpe?g|gif|webp|ico|pdf|zip|gz)$/i;

/** Null for a file that cannot be read, or is no text. */
export async function instructionsAt({ world }: Hook, path: string): Promise<Instructions | null> {
  const text = attempt(() => world.files.read(path, MAX_INSTRUCTION_BYTES));
  return text === null || text.includes("\0") ? null : await readInstructions(text);
}

function attempt<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

/** The files at `paths` in `place`, each followed by its imports. */
export async function gather(hook: Hook, place: Place, paths: readonly string[]): Promise<Gathered> {
  const { world: { files }, project, config } = hook;
  const found: Gathered = { files: [], outside: [], tooLarge: [] };
  const seen = new Set<string>();

  // A clone's link or import could otherwise hand any of the user's files to the model. Above it, the files are theirs.
  const mayRead = async (real: string): Promise<boolean> => {
    const own = place.dir === project.root() || liesBelow(project.root(), place.dir);
    return place.user || liesBelow(files.realPath(own ? project.root() : place.dir), real) || await config.trusted();
  };

  async function visit(written: string, hops: number): Promise<void> {
    // A sentence may go on after an import.
    const path = [written, written.replace(/[,.;:!?)]+$/, "")]
      .find((path) => attempt(() => files.stat(path))?.kind === "file");
    if (!path || NOT_TEXT.test(path)) return;
    const real = files.realPath(path);
    if (seen.has(real) || seen.size >= MAX_IMPORTS) return;
    seen.add(real);
    if (await isExcluded(hook, [path, real])) return;
    if (!await mayRead(real)) return void found.outside.push(path);
    if (files.stat(path)!.size > MAX_INSTRUCTION_BYTES) return void found.tooLarge.push(path);
    const read = await instructionsAt(hook, path);
    if (!read?.text) return;
    found.files.push({ path, text: read.text });
    if (hops === MAX_IMPORT_HOPS) return;
    for (const name of new Set(read.imports)) await visit(pathFrom(dirname(real), name, hook), hops + 1);
  }

  for (const path of paths) await visit(path, 0);
  return found;
}

async function isExcluded(hook: Hook, spellings: readonly string[]): Promise<boolean> {
  const patterns = clientSettings(hook).flatMap(({ claudeMdExcludes }) => claudeMdExcludes)
    .filter((pattern): pattern is string => typeof pattern === "string" && pattern !== "");
  if (patterns.length === 0) return false;
  const { default: picomatch } = await import("picomatch/posix.js");
  return spellings.some((path) => picomatch(patterns, { dot: true })(path));
}
