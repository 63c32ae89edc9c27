/** The plugin's files, made from the slices' declarations. */
import { BUILD } from "#build";
import { extname, isAbsolute } from "pathe";
import licence from "../../../LICENSE" with { type: "text" };
import type { Item } from "../../adapters/folder.ts";
import type { Slice } from "../../kernel/slice.ts";
import type { Fields } from "../../kernel/values.ts";
import readme from "./plugin_readme.md" with { type: "text" };
import { hooksFor, registrationsOf, SERVER_KEY, SERVER_PLUGIN } from "./registrations.ts";
import { BINARY_MARK, shellWord } from "./snippet.ts";

export interface PluginOptions {
  /** The slices whose files it holds. */
  readonly slices: readonly Slice[];
  /** The program that it runs: a path, a name on `PATH`, or a path under `${CLAUDE_PLUGIN_ROOT}`. */
  readonly binary: string;
  readonly resident?: boolean;
  /** It goes with hooks in a settings file, which also switches it on. Otherwise it has every slice's hooks. */
  readonly companion?: boolean;
  /**
   * A slice that is off may cost no context, so its servers and agents are left out and only the user can start its
   * skills. Default: all but the opt-in ones are on.
   */
  isOn?(slice: Slice): boolean;
}

const MOD = "hooks/mod.js";
const SERVERS = ".mcp.json";
const DESCRIPTION = "Guards, facts, workflow gates and time estimates for Claude Code";
const MAKER = { name: "claudetto" };

export async function pluginItems(options: PluginOptions): Promise<Item[]> {
  const { slices, binary, resident, companion, isOn = ({ optIn }: Slice) => !optIn } = options;
  const texts = new Map<string, string>([["LICENSE", licence], ["README.md", filled("README.md", readme, binary)]]);
  const servers = resident ? residentServer(binary) : {};
  for (const slice of slices) {
    for (const { path, text } of await slice.pluginFiles?.() ?? []) {
      if (texts.has(path)) throw new Error(`Cannot make the plugin: ${slice.name} gives ${path} a second time`);
      if (!isOn(slice) && (path === SERVERS || path.startsWith("agents/"))) continue;
      if (path !== SERVERS) texts.set(path, filled(path, isOn(slice) ? text : userOnly(path, text), binary));
      else Object.assign(servers, JSON.parse(filled(path, text, binary)).mcpServers);
    }
  }
  const handlers = slices.flatMap(({ handlers = [] }) => handlers);
  const registrations = registrationsOf(handlers);
  const relayed = new Set(handlers.flatMap(({ event, match = [] }) => event === "Mod" ? match : []));
  if (texts.has(MOD)) texts.set(MOD, texts.get(MOD)!.replace("{{MOD_EVENTS}}", [...relayed].join(" ")));
  const values: Fields = {
    ".claude-plugin/plugin.json": {
      ...manifest("claudetto", DESCRIPTION),
      ...companion && { defaultEnabled: false },
    },
    ".claude-plugin/marketplace.json": !companion && {
      name: "claudetto",
      description: DESCRIPTION,
      owner: MAKER,
      plugins: [{ name: "claudetto", source: "./", description: DESCRIPTION }],
    },
    "hooks/hooks.json": (!companion || texts.has(MOD)) && {
      ...!companion && { hooks: hooksFor(registrations, { binary, resident, via: "plugin" }) },
      ...texts.has(MOD) && { modules: ["./mod.js"] },
    },
    [SERVERS]: Object.keys(servers).length > 0 && { mcpServers: servers },
  };
  for (const [path, value] of Object.entries(values)) if (value) texts.set(path, jsonText(value));
  // Claude Code puts bin/ on the Bash tool's PATH, which is how a skill finds `claudetto`.
  const shim = { path: "bin/claudetto", text: `#!/bin/sh\nexec ${shellWord(binary)} "$@"\n`, executable: true };
  return [...isAbsolute(binary) ? [shim] : [], ...[...texts].map(([path, text]) => ({ path, text }))];
}

/** The plugin that only starts the resident server, where settings switch it on. */
export function serverPluginItems(binary: string): Item[] {
  const plugin = { ...manifest(SERVER_PLUGIN, "Answers claudetto's resident hooks"), defaultEnabled: false };
  return [
    { path: ".claude-plugin/plugin.json", text: jsonText(plugin) },
    { path: SERVERS, text: jsonText({ mcpServers: residentServer(binary) }) },
  ];
}

function manifest(name: string, description: string): Fields {
  return { name, version: BUILD.version, description, author: MAKER, license: "MIT" };
}

function residentServer(binary: string): Fields {
  return { [SERVER_KEY]: { command: binary, args: ["serve"] } };
}

function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function userOnly(path: string, text: string): string {
  if (!path.endsWith("/SKILL.md") || /^disable-model-invocation:/m.test(text)) return text;
  return text.replace("---\n", "---\ndisable-model-invocation: true\n");
}

/** In code and JSON the mark lies inside a string. */
function filled(path: string, text: string, binary: string): string {
  const inString = [".js", ".ts", ".json"].includes(extname(path));
  return text.replaceAll(BINARY_MARK, () => inString ? JSON.stringify(binary).slice(1, -1) : binary);
}
