/** A project's version by its manifests, and the tags that would mark its release. */
import { dirname, join } from "pathe";
import { parseFields, textOf } from "../../kernel/values.ts";
import type { World } from "../../kernel/world.ts";

export const MANIFESTS = ["package.json", ".claude-plugin/plugin.json"] as const;

export interface Manifest {
  readonly path: string;
  readonly name?: string;
  readonly version: string;
}

/** The manifests that give a version, from the nearest folder between `dir` and `root` that has one. The first wins. */
export function manifestsAt({ files }: World, dir: string, root: string): Manifest[] {
  for (let at = dir;; at = dirname(at)) {
    const found = MANIFESTS.flatMap((name) => {
      const fields = parseFields(files.read(join(at, name)) ?? "{}");
      const version = textOf(fields?.version)?.trim();
      return version ? [{ path: join(at, name), name: textOf(fields?.name), version }] : [];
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
