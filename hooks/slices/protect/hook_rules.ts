/** The rules that keep an agent from loosening what watches it. They ask in every mode, each time. */
import { rule } from "../../kernel/rule.ts";
import { parseFields } from "../../kernel/values.ts";
import { type Change, shown } from "./change.ts";
import { hookListRunning } from "./hook_scripts.ts";
import { kindOf } from "./kinds.ts";
import { loosening } from "./settings/compare.ts";
import { leavesOf, linesOf } from "./settings/leaves.ts";

const HOOK_SETTING =
  /^(hooks|disableAllHooks|allowManaged(Hooks|Mods)Only|enabledPlugins\.claudetto[^.]*|env\.(CLAUDETTO_\w+|CLAUDE_(CONFIG_DIR|PROJECT_DIR|CODE_SIMPLE|CODE_SAFE_MODE)))(\.|$)/;

function verbOf({ before, after }: Change): string {
  return after === null ? "removes" : before === null ? "creates" : "changes";
}

export const hooks = rule<Change>({
  id: "protect/hooks",
  outcome: "ask",
  firm: true,
  finds:
    "A change to Claude Code's or git's hooks, or to a script that they run; any shell write to Claude Code's settings.",
  why: "Hooks are what checks the agent, and they run with the user's rights.",
  instead: "Leave the hooks as they are and fix what they report, or have the user confirm this change.",
  example: `echo '{"disableAllHooks": true}' > .claude/settings.json`,
  async check(change, hook) {
    const { path, before, after } = change;
    const kind = kindOf(path, hook);
    if (kind === "settings") return await settingsFact(change, shown(path, hook));
    if (
      path.endsWith(".md") ||
      typeof before === "string" && typeof after === "string" && await saysTheSame(path, before, after)
    ) return;
    if (kind === "hook") return `This ${verbOf(change)} the hook file ${shown(path, hook)}.`;
    const list = await hookListRunning(path, hook);
    return list && `This ${verbOf(change)} ${shown(path, hook)}, which a hook in ${shown(list, hook)} runs.`;
  },
});

async function saysTheSame(path: string, before: string, after: string): Promise<boolean> {
  if (!/\.(json|ya?ml)$/.test(path)) {
    // Indentation is code in Python.
    const [then, now] = [before, after].map((text) =>
      text.split("\n").filter((line) => linesOf(line).length > 0).join("\n")
    );
    return then === now;
  }
  if (path.endsWith(".json") && !parseFields(after)) return false;
  const [then, now] = await Promise.all([before, after].map((text) => leavesOf(path, text)));
  return then !== null && JSON.stringify(then) === JSON.stringify(now);
}

async function settingsFact(change: Change, name: string): Promise<string | undefined> {
  if (change.words !== undefined) return `This command ${verbOf(change)} ${name}, where Claude Code's hooks are set.`;
  const [then, now] = [change.before, change.after].map((text) => parseFields(text ?? "{}"));
  if (!now) return `This leaves ${name} as invalid JSON, and Claude Code then runs none of its hooks.`;
  const part = { has: (keys: readonly string[]): boolean => HOOK_SETTING.test(keys.join(".")), words: /^/ };
  const how = await loosening(then ? change : { ...change, before: null }, { part, loose: (all) => all });
  if (how) return `This changes the hooks in ${name}: ${how}.`;
  // The same values in another order can put a hook under another matcher.
  if (JSON.stringify(then?.hooks ?? {}) !== JSON.stringify(now.hooks ?? {})) {
    return `This rearranges the hooks in ${name}.`;
  }
}

export const ownFiles = rule<Change>({
  id: "protect/own-files",
  outcome: "ask",
  firm: true,
  finds:
    "A change to claudetto's config, its installed plugin, or its data folder, which holds trust, pauses, approvals and the binary.",
  why: "These decide what the guards let through.",
  instead: "Tell the user what you need changed and why, and let them decide.",
  example: `echo '{"slices": {"floor": "off"}}' > ~/.claude/claudetto.jsonc`,
  check(change, hook) {
    if (kindOf(change.path, hook) !== "own") return;
    return `This ${verbOf(change)} ${shown(change.path, hook)}, which is claudetto's own.`;
  },
});
