/** Finds and reads the two config files. Without them, no parser is loaded. */
import { MAX_CONFIG_BYTES } from "../limits.ts";
import { type Project, projectAt, projectIn, type Scope } from "../scope.ts";
import type { Slice } from "../slice.ts";
import { messageOf, once } from "../values.ts";
import type { World } from "../world.ts";
import { type Config, configFrom } from "./config.ts";
import type { Parsed } from "./parse.ts";

const CONFIG_NAME = "claudetto.jsonc";

export function userConfigPath(world: World): string {
  return `${world.env.places().claude}/${CONFIG_NAME}`;
}

/** The project's config file, if it has one: the nearest from where the session began up to the work tree's top. */
export function projectConfigPath(world: World, project: Project): string | null {
  const { home } = world.env.places();
  const found = world.files.nearest(
    project.dir(),
    [`.claude/${CONFIG_NAME}`],
    world.files.checkout(project.dir())?.root,
  );
  return found === userConfigPath(world) || found === `${home}/.claude/${CONFIG_NAME}` ? null : found;
}

/** The project at `cwd`, with its config. */
export async function openScope(world: World, slices: readonly Slice[], cwd: string): Promise<Scope> {
  const project = projectAt(world, cwd);
  return { world, slices, project, config: await loadConfig(world, slices, project) };
}

/** The scope of the work tree at `root`. One that is not the session's own has its own config and trust. */
export async function scopeOfTree(scope: Scope, root: string): Promise<Scope> {
  const { world, slices } = scope;
  const own = scope.project.root();
  if (root === own || world.files.realPath(root) === world.files.realPath(own)) return scope;
  const project = projectIn(world, () => root);
  return { world, slices, project, config: await loadConfig(world, slices, project) };
}

async function loadConfig(world: World, slices: readonly Slice[], project: Project): Promise<Config> {
  const users = await readLayer(world, slices, userConfigPath(world));
  const projects = await readLayer(world, slices, projectConfigPath(world, project));
  const trust = once(async () => (await import("./trust.ts")).readTrust(world, project, projects?.layer ?? {}));
  return configFrom(slices, {
    user: users?.layer ?? {},
    project: projects?.layer ?? {},
    problems: [...users?.problems ?? [], ...projects?.problems ?? []],
    granted: projects ? (await trust()).granted : () => false,
    trusted: async () => (await trust()).trusted,
  });
}

async function readLayer(world: World, slices: readonly Slice[], path: string | null): Promise<Parsed | null> {
  if (path === null) return null;
  try {
    if (!world.files.stat(path)) return null;
    const text = world.files.read(path, MAX_CONFIG_BYTES);
    if (text === null) throw new Error(`it is no file, or is over ${MAX_CONFIG_BYTES} bytes`);
    return (await import("./parse.ts")).parseLayer(path, text, slices);
  } catch (error) {
    return (await import("./parse.ts")).broken(path, messageOf(error));
  }
}
