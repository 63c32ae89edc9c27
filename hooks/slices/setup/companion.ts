/**
 * The plugins that go with hooks in settings: one with the skills, agents, style and mod, and one with the resident
 * server. Claude Code loads them from the user's skills folder with no marketplace, wherever settings switch them on.
 */
import { realSource } from "../../adapters/world.ts";
import type { Cli } from "../../kernel/command.ts";
import { type Config, configFrom } from "../../kernel/config/config.ts";
import { openScope } from "../../kernel/config/load.ts";
import { type World, worldOver } from "../../kernel/world.ts";
import { pluginItems, serverPluginItems } from "./plugin.ts";
import { compareFolder, type FolderState } from "./plugin_folder.ts";
import { type Install, stableBinary } from "./record.ts";
import { SERVER_PLUGIN } from "./registrations.ts";

export function companionFolder(world: World, name: string): string {
  return `${world.env.places().claude}/skills/${name}`;
}

/** The configs that an install serves. The first decides its settings: in user scope, no project has a say in those. */
export async function configsOf(cli: Cli, { place, projects }: Pick<Install, "place" | "projects">): Promise<Config[]> {
  const { host, slices, config: { user } } = cli;
  const inProjects = projects.map(async (dir) => {
    const source = realSource({ ...host, env: (name) => name === "CLAUDE_PROJECT_DIR" ? dir : host.env(name) });
    return configFrom(slices, { ...(await openScope(worldOver(source), slices, dir)).config, user });
  });
  const own = configFrom(slices, { ...cli.config, project: {} });
  return [...place === "user" ? [own] : [], ...await Promise.all(inProjects)];
}

/** The folders that differ from what these installs need. All installs share them. */
export async function compareCompanions(
  cli: Cli,
  installs: readonly Install[],
): Promise<FolderState[]> {
  // The same choice whichever install is being written, or each would undo the other's.
  const named = installs.map(({ binary }) => binary).sort();
  const binary = named.includes(undefined) ? stableBinary(cli.world) : named[0]!;
  const configs = (await Promise.all(installs.map((install) => configsOf(cli, install)))).flat();
  const slices = cli.slices.filter(({ name }) => configs.some((config) => config.isOn(name)));
  const items = installs.length > 0 ? await pluginItems({ slices, binary, companion: true, isOn: () => true }) : [];
  const resident = installs.some(({ resident }) => resident);
  return [
    compareFolder(companionFolder(cli.world, "claudetto"), items),
    compareFolder(companionFolder(cli.world, SERVER_PLUGIN), resident ? serverPluginItems(binary) : []),
  ].filter(({ differing, stale }) => differing.length + stale.length > 0);
}
