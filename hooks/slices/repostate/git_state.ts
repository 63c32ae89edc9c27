/** Tells the model the repository's state as a session starts, so that it has no need to guess. */
import { context, type Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { LineError } from "../../kernel/jsonc.ts";
import type { Head } from "../../kernel/ports/git.ts";
import { code, shortPath } from "../../kernel/text.ts";
import type { World } from "../../kernel/world.ts";
import { type Manifest, MANIFESTS, manifestsAt, readManifest, releaseTags } from "./release.ts";

export async function onSessionStart({ event, world }: Hook<"SessionStart">): Promise<Findings> {
  const root = world.files.checkout(event.cwd)?.root;
  if (!root) return;
  const manifests = manifestsAt(world, event.cwd, root);
  const [head, described, tags] = await Promise.all([
    world.git.head(root),
    world.git.describe(root),
    manifests.length > 0 ? releaseTags(world, root, manifests) : null,
  ]);
  const version = manifests.length > 0 ? versionText(manifests, tags, root) : whyNoVersion(world, root);
  if (head) return context(`Git state, just read: ${headText(head, described)}. ${version}`);
}

function whyNoVersion(world: World, root: string): string {
  for (const name of MANIFESTS) {
    const read = readManifest(world, `${root}/${name}`);
    if (read instanceof LineError) {
      return `${code(name)} does not parse at line ${read.line}, so its version is unknown.`;
    }
  }
  return "The manifests give no version.";
}

function headText({ branch, commit }: Head, described: string | null): string {
  const place = branch === null ? `detached at ${code(commit ?? "")}` : `branch ${code(branch, 200)}`;
  if (commit === null) return `${place}, no commits yet`;
  return described === null ? place : `${place}, \`git describe\` gives ${code(described, 200)}`;
}

function versionText(manifests: readonly Manifest[], tags: readonly string[] | null, root: string): string {
  const [first, ...others] = manifests.map(({ path, version }) =>
    `${code(version)} in ${code(shortPath(path, root), 200)}`
  );
  const tagged = tags === null ? "" : tags.length > 0 ? `, tagged ${code(tags[0], 200)}` : ", which has no tag yet";
  return `Version ${first}${tagged}${others.map((other) => `; ${other}`).join("")}.`;
}
