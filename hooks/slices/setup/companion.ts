/**
 * The plugin that goes with hooks in settings: skills, agents, style, mod and servers. Claude Code loads it from the
 * user's skills folder with no marketplace, in each scope whose settings switch it on, so all installs share it.
 */
import { realSource } from "../../adapters/world.ts";
import type { Cli } from "../../kernel/command.ts";
import { type Config, configFrom } from "../../kernel/config/config.ts";
import { openScope } from "../../kernel/config/load.ts";
import { type World, worldOver } from "../../kernel/world.ts";
import { pluginItems } from "./plugin.ts";
import { compareFolder, type FolderState } from "./plugin_folder.ts";
import type { Install } from "./record.ts";

export function companionFolder(world: World): string {
  return `${world.env.places().claude}/skills/claudetto`;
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

/** How the folder differs from what these installs need. */
export async function compareCompanion(cli: Cli, installs: readonly Install[], binary: string): Promise<FolderState> {
  const dir = companionFolder(cli.world);
  if (installs.length === 0) return compareFolder(dir, []);
  const configs = (await Promise.all(installs.map((install) => configsOf(cli, install)))).flat();
  const items = await pluginItems({
    slices: cli.slices.filter(({ name }) => configs.some((config) => config.isOn(name))),
    binary,
    resident: installs.some(({ resident }) => resident),
    companion: true,
    serves: () => true,
  });
  return compareFolder(dir, items);
}
