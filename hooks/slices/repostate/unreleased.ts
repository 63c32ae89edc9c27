import { dirname } from "pathe";
import { filePathOf, textAfter, withLf } from "../../kernel/edit.ts";
import { ask, type Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { code, shortPath } from "../../kernel/text.ts";
import { wantedChangelog } from "../workflow/api.ts";
import { manifestsAt, releaseTags } from "./release.ts";

export const unreleased = rule<string>({
  id: "repostate/unreleased",
  outcome: "ask",
  finds: "A change to a changelog's Unreleased section while the manifest's version has no tag.",
  why: "That version is not out yet, so the entry may belong to it and not to the release after it.",
  instead: "Put the entry under that version's own heading, or have the user confirm that it is for a later release.",
  async check(path, hook) {
    const { world, event } = hook;
    const wanted = wantedChangelog(hook);
    if (wanted !== null && wanted === world.files.realPath(path)) return; // A blocked stop asked for this edit.
    const root = world.files.checkout(dirname(path))?.root;
    const manifests = root ? manifestsAt(world, dirname(path), root) : [];
    if (!root || manifests.length === 0) return;
    if ((await releaseTags(world, root, manifests))?.length !== 0) return;

    const saved = world.files.read(path);
    if (saved === null && world.files.stat(path)) return; // Too large to read.
    const before = withLf(saved ?? "");
    const after = textAfter(event, saved);
    const { hasVersionSections, unreleasedSection } = await import("./changelog.ts");
    if (after === null || unreleasedSection(before) === unreleasedSection(after)) return;
    // This project releases without tags, so a missing one says nothing.
    if (hasVersionSections(before) && !await world.git.hasVersionTag(root)) return;

    const [{ version, path: manifest }] = manifests;
    const fact = `This changes [Unreleased] in ${code(shortPath(path, root), 200)}, but version ${code(version)} in ` +
      `${code(shortPath(manifest, root), 200)} has no git tag, so it may not be released yet.`;
    return ask(`${fact} ${this.instead}`, `${path} ${version}`);
  },
});

export function onEdit(hook: Hook<"PreToolUse">): Promise<Finding[]> {
  return judge([unreleased], filePathOf(hook.event)!, hook);
}
