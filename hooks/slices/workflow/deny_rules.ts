/** Strict mode: a running session keeps the deny rules that its settings had. */
import { settingsPaths } from "../../kernel/client_settings.ts";
import { deny, type Findings, isObjection, notice } from "../../kernel/finding.ts";
import { quickHash } from "../../kernel/hash.ts";
import type { Hook } from "../../kernel/hook.ts";
import { MAX_CONFIG_BYTES } from "../../kernel/limits.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { storeKey } from "../../kernel/store.ts";
import { code, listOf, oneLine, shortPath } from "../../kernel/text.ts";
import { isFields, parseFields } from "../../kernel/values.ts";
import { STRICT } from "./strict.ts";

/** The store redacts a rule's text, so rules are compared by their hashes. */
type Accepted = readonly { readonly hash: string; readonly text: string }[];

function nameOf(path: string, { session, world }: Hook): string {
  return `${session}/workflow/deny/${storeKey(world.files.realPath(path))}`;
}

/** Null when the file is missing, or is one that Claude Code cannot read. */
function denyRulesIn(path: string, { world }: Hook): Accepted | null {
  const settings = parseFields(world.files.read(path, MAX_CONFIG_BYTES) ?? "");
  const listed = isFields(settings?.permissions) && Array.isArray(settings.permissions.deny)
    ? settings.permissions.deny
    : [];
  const texts = [...new Set(listed.filter((entry) => typeof entry === "string"))];
  return settings && texts.map((text) => ({ hash: quickHash(text), text }));
}

export const denyRemoved = rule<string, "ConfigChange">({
  ...STRICT,
  finds: "A change to a settings file that removes an entry of `permissions.deny` while a session runs.",
  why: "The agent could then do what the user had forbidden.",
  instead: "Put them back, or restart Claude Code if the change is meant.",
  check(path, hook) {
    const now = denyRulesIn(path, hook);
    const kept = new Set(now?.map(({ hash }) => hash));
    const removed = (hook.world.store.get<Accepted>(nameOf(path, hook)) ?? []).filter(({ hash }) => !kept.has(hash));
    if (removed.length === 0) return hook.world.store.put(nameOf(path, hook), now ?? []);
    const how = now ? "has lost" : "is missing or is not valid JSON, which removes";
    return deny(
      `${oneLine(shortPath(path, hook.project.dir()), 300)} ${how} these deny rules: ` +
        `${listOf(removed.map(({ text }) => code(text, 120)), 20)}. This session does not take up the change, but ` +
        `the file on disk stays as it was written. ${this.instead}`,
    );
  },
});

/** A compaction is no fresh start: the files may by then hold a change that was blocked. */
export function onSessionStart(hook: Hook<"SessionStart">): void {
  if (hook.event.source === "compact") return;
  for (const path of settingsPaths(hook)) hook.world.store.put(nameOf(path, hook), denyRulesIn(path, hook) ?? []);
}

export async function onConfigChange(hook: Hook<"ConfigChange">): Promise<Findings> {
  const { file_path } = hook.event;
  const found = file_path ? await judge([denyRemoved], file_path, hook) : [];
  // The model never reads the reason for this kind of block, so it is put to the user.
  return [...found, ...found.filter(isObjection).map(({ text }) => notice(`claudetto: ${text}`))];
}
