/** The ways in which Claude Code's setup can differ from what claudetto's features assume. Each gives one sentence. */
import { TESTED_CLIENT } from "../../kernel/client.ts";
import { clientSettings } from "../../kernel/client_settings.ts";
import { MAX_CONFIG_BYTES } from "../../kernel/limits.ts";
import type { RuleInfo } from "../../kernel/rule.ts";
import type { Scope } from "../../kernel/scope.ts";
import { count, listOf } from "../../kernel/text.ts";
import { type Fields, isFields, parseFields } from "../../kernel/values.ts";
import type { World } from "../../kernel/world.ts";
import { pluginSwitches } from "./installed.ts";

export interface Difference extends RuleInfo {
  /** `client` is Claude Code's version, where it is known. */
  find(scope: Scope, client?: string): string | undefined | Promise<string | undefined>;
}

export const PINNING_VARIABLES = ["CLAUDE_CODE_EFFORT_LEVEL", "CLAUDE_CODE_SUBAGENT_MODEL_FORCE"];

const POLICY_FOLDERS: Readonly<Record<string, string>> = {
  linux: "/etc/claude-code",
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
};

/** The folder of the machine's managed policy. */
export function policyFolder(world: World): string {
  return POLICY_FOLDERS[world.env.places().os] ?? POLICY_FOLDERS.linux;
}

/** The managed settings that lie in files: the machine's, and those that an organization's server sent. */
export function managedSettings(world: World): Fields {
  const folder = policyFolder(world);
  const dropIns = (world.files.list(`${folder}/managed-settings.d`) ?? []).filter((name) =>
    /^[^.].*\.json$/.test(name)
  );
  const paths = [
    `${folder}/managed-settings.json`,
    ...dropIns.map((name) => `${folder}/managed-settings.d/${name}`),
    `${world.env.places().claude}/remote-settings.json`,
  ];
  return Object.assign({}, ...paths.map((path) => parseFields(world.files.read(path, MAX_CONFIG_BYTES) ?? "{}")));
}

/** Claude Code names itself to a hook as `claude-code_2-1-358_harness`. */
export function clientVersion(world: World): string | undefined {
  return /^claude-code_(\d+-\d+-\d+)(_|$)/.exec(world.env.get("AI_AGENT") ?? "")?.[1].replaceAll("-", ".");
}

export const DIFFERENCES: readonly Difference[] = [{
  id: "drift/builtin-plugin",
  outcome: "context",
  finds: "A built-in plugin that trim switches off, but the settings do not.",
  why: "It costs the context that trim is there to save.",
  instead: "`claudetto setup --apply` sets what is not set.",
  async find(scope) {
    if (!scope.config.isOn("trim")) return;
    const wanted = (await scope.slices.find(({ name }) => name === "trim")?.settings?.(scope))?.enabledPlugins;
    const switches = pluginSwitches(clientSettings(scope));
    const on = Object.keys(isFields(wanted) ? wanted : {}).filter((id) => switches[id] !== false);
    if (on.length > 0) return `Trim is on, but \`enabledPlugins\` does not set ${listOf(on)} to false.`;
  },
}, {
  id: "drift/synced-skills",
  outcome: "context",
  finds: "Skills that are synced from claude.ai while trim is on.",
  why: "Each one's description is in every request.",
  instead: "Setting `syncClaudeAiSkills` to false in the user settings stops that.",
  find(scope) {
    const { files, env } = scope.world;
    if (!scope.config.isOn("trim")) return;
    if (clientSettings(scope).some(({ syncClaudeAiSkills }) => syncClaudeAiSkills === false)) return;
    const inside = (dir: string): string[] => (files.list(dir) ?? []).map((name) => `${dir}/${name}`);
    const skills = inside(`${env.places().claude}/skills/synced`)
      .flatMap((dir) =>
        files.stat(`${dir}/SKILL.md`) ? dir : inside(dir).filter((one) => files.stat(`${one}/SKILL.md`))
      );
    if (skills.length > 0) return `Trim is on, but claude.ai syncs ${count(skills.length, "skill")} into each session.`;
  },
}, {
  id: "drift/old-client",
  outcome: "context",
  finds: "A Claude Code that is older than the tested one.",
  why: "It may lack an event or an option that a guard rests on.",
  instead: "`claude update` gets a newer one.",
  async find(_, client) {
    if (!client || client === TESTED_CLIENT) return;
    const { default: lt } = await import("semver/functions/lt.js");
    if (lt(client, TESTED_CLIENT)) return `Claude Code ${client} is older than ${TESTED_CLIENT}, the tested release.`;
  },
}, {
  id: "drift/managed-policy",
  outcome: "context",
  finds: "Managed policy settings that hold any key.",
  why: "Claude Code then seats its own guard, which skips the mod's changes to the prompt's sections.",
  instead: "Only the `prompt` feature needs those.",
  find({ world }) {
    if (Object.keys(managedSettings(world)).length === 0) return;
    return "Managed settings seat Claude Code's own guard, which skips the mod's changes to the prompt's sections.";
  },
}, {
  id: "drift/pinned-agents",
  outcome: "context",
  finds: "A variable that sets the effort or the model of every subagent.",
  why: "Each agent names the model and effort that suit its job.",
  instead: "Unsetting that gives them their own back.",
  find({ world }) {
    const set = PINNING_VARIABLES.filter((name) => world.env.get(name));
    if (set.length > 0) return `With ${listOf(set)} set, the model and effort of claudetto's agents do not apply.`;
  },
}];
