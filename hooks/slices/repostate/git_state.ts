/** Tells the model the repository's state as a session starts, so that it has no need to guess. */
import { context, type Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import type { Head } from "../../kernel/ports/git.ts";
import { code, shortPath } from "../../kernel/text.ts";
import { type Manifest, manifestsAt, releaseTags } from "./release.ts";

export async function onSessionStart({ event, world }: Hook<"SessionStart">): Promise<Findings> {
  const root = world.files.checkout(event.cwd)?.root;
  if (!root) return;
  const manifests = manifestsAt(world, event.cwd, root);
  const [head, described, tags] = await Promise.all([
    world.git.head(root),
    world.git.describe(root),
    manifests.length > 0 ? releaseTags(world, root, manifests) : null,
  ]);
  if (head) return context(`Git state, just read: ${headText(head, described)}. ${versionText(manifests, tags, root)}`);
}

function headText({ branch, commit }: Head, described: string | null): string {
  const place = branch === null ? `detached at ${code(commit ?? "")}` : `branch ${code(branch, 200)}`;
  if (commit === null) return `${place}, no commits yet`;
  return described === null ? place : `${place}, \`git describe\` gives ${code(described, 200)}`;
}

function versionText(manifests: readonly Manifest[], tags: readonly string[] | null, root: string): string {
  if (manifests.length === 0) return "The manifests give no version.";
  const [first, ...others] = manifests.map(({ path, version }) =>
    `${code(version)} in ${code(shortPath(path, root), 200)}`
  );
  const tagged = tags === null ? "" : tags.length > 0 ? `, tagged ${code(tags[0], 200)}` : ", which has no tag yet";
  return `Version ${first}${tagged}${others.map((other) => `; ${other}`).join("")}.`;
}
