/** A project's version by its manifests, and the tags that would mark its release. */
import { dirname, join } from "pathe";
import { LineError, parseJsonc } from "../../kernel/jsonc.ts";
import { type Fields, textOf } from "../../kernel/values.ts";
import type { World } from "../../kernel/world.ts";

export const MANIFESTS = ["package.json", ".claude-plugin/plugin.json"] as const;

export interface Manifest {
  readonly path: string;
  readonly name?: string;
  readonly version: string;
}

/** A manifest's fields, or why it has none. Bun takes comments and trailing commas there. */
export function readManifest({ files }: World, path: string): Fields | LineError {
  try {
    return parseJsonc(files.read(path) ?? "").value;
  } catch (error) {
    if (error instanceof LineError) return error;
    throw error;
  }
}

/** The manifests that give a version, from the nearest folder between `dir` and `root` that has one. The first wins. */
export function manifestsAt(world: World, dir: string, root: string): Manifest[] {
  for (let at = dir;; at = dirname(at)) {
    const found = MANIFESTS.flatMap((name) => {
      const fields = readManifest(world, join(at, name));
      if (fields instanceof LineError) return [];
      const version = textOf(fields.version)?.trim();
      return version ? [{ path: join(at, name), name: textOf(fields.name)?.trim(), version }] : [];
    });
    if (found.length > 0 || at === root || dirname(at) === at) return found;
  }
}

/** The tags of the first manifest's version that exist. Null when git cannot say. */
export function releaseTags({ git }: World, root: string, manifests: readonly Manifest[]): Promise<string[] | null> {
  const version = manifests[0].version.replace(/^v(?=\d)/, "");
  // Claude Code's plugins, Changesets and Release Please each put the package's name in their own way.
  const named = manifests.flatMap(({ name }) =>
    name ? [`${name}--v`, `${name}@`, `${name.replace(/^@.*\//, "")}-v`] : []
  );
  return git.existingTags(root, [...new Set(["v", "", ...named])].map((prefix) => prefix + version));
}
