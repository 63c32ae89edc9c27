/** Works out all that `setup --apply` would do, and does it. */
import { isAbsolute, join } from "pathe";
import { holds, type Item, place as put } from "../../adapters/folder.ts";
import { programItems } from "../../adapters/own_program.ts";
import { PRIVATE } from "../../adapters/store.ts";
import type { Cli } from "../../kernel/command.ts";
import { projectConfigPath, userConfigPath } from "../../kernel/config/load.ts";
import { enabledHandlers } from "../../kernel/dispatch.ts";
import { quickHash } from "../../kernel/hash.ts";
import { messageOf } from "../../kernel/values.ts";
import type { World } from "../../kernel/world.ts";
import { compareCompanions, configsOf } from "./companion.ts";
import { entriesIn } from "./entries.ts";
import { configText, withFeatures } from "./features.ts";
import { claudettoCall, companionId, oursIn } from "./installed.ts";
import { respell } from "./json_text.ts";
import { merge } from "./merge.ts";
import { checkFolder, type FolderState, syncFolder } from "./plugin_folder.ts";
import { allInstalls, backUp, type Install, installOf, saveInstall, stableBinary, stableFolder } from "./record.ts";
import { hooksFor, registrationsOf, SERVER_PLUGIN } from "./registrations.ts";
import { type Place, projectFolder, readSettings, type SettingsFile, settingsPath } from "./settings_file.ts";
import { snippet } from "./snippet.ts";

export interface Request {
  readonly place: Place;
  /** Default: as it is installed. */
  readonly resident?: boolean;
  readonly binary?: string;
  /** Slices to switch on. */
  readonly features: readonly string[];
}

export interface Plan {
  /** With the features on. */
  readonly cli: Cli;
  readonly file: SettingsFile;
  readonly text: string;
  /** The keys at which the user's own value stays. */
  readonly kept: readonly string[];
  readonly binary: string;
  /** The files of the program that are not yet in the stable folder. */
  readonly copies: readonly Item[];
  readonly plugins: readonly FolderState[];
  readonly features: readonly string[];
  /** The new text of the user's config, if features are switched on. */
  readonly config?: string;
  readonly install: Install;
}

export async function planInstall(given: Cli, request: Request): Promise<Plan> {
  const { place } = request;
  const features = request.features.filter((name) => (given.config.user.slices?.[name] ?? "off") === "off");
  const cli = { ...given, config: withFeatures(given, features) };
  const { world, slices } = cli;
  const file = await writableSettings(cli, place);
  const earlier = installOf(world, file.path);
  const installed = oursIn(file.value).map(({ hook }) => hook);
  const resident = request.resident ?? installed.some(({ type }) => type === "mcp_tool");
  // A team's settings name the program as each member has it on PATH.
  const shared = installed.some((hook) => claudettoCall(hook)?.[0] === "claudetto") ? "claudetto" : undefined;
  const named = request.binary ?? earlier?.binary ?? shared;
  const binary = named ?? stableBinary(world);
  const own = binary === stableBinary(world);
  if (!own && !(isAbsolute(binary) ? world.files.stat(binary)?.kind === "file" : world.files.which(binary))) {
    const fix = `Put it there, or give --binary ${stableBinary(world)} for a copy of this one`;
    throw new Error(
      `Cannot name ${binary} in the hooks: it is missing, so every guarded call would be blocked. ${fix}.`,
    );
  }

  const here = place !== "user" || projectConfigPath(world, cli.project) ? [projectFolder(cli)] : [];
  const projects = [...new Set([...earlier?.projects ?? [], ...here])];
  const configs = await configsOf(cli, { place, projects });
  const handlers = configs.flatMap((config) => enabledHandlers(slices, config).map(({ handler }) => handler));
  const hooks = hooksFor(registrationsOf(handlers), { binary, resident, via: place });
  const server = companionId(SERVER_PLUGIN);
  const enabledPlugins = { [companionId("claudetto")]: true, ...resident && { [server]: true } };
  const { settings, kept, added, empties } = merge(file.value, [
    ...await snippet({ ...cli, config: configs[0] }, place, binary),
    ...entriesIn({ enabledPlugins, hooks }),
  ], earlier);
  if (resident && kept.includes(`enabledPlugins.${server}`)) {
    throw new Error(`Cannot use resident hooks: ${file.path} switches off ${server}, which starts their server.`);
  }
  const text = respell(file.text ?? "", settings);
  const written = quickHash(text);
  const install = {
    file: file.path,
    place,
    projects,
    resident,
    binary: own ? undefined : binary,
    added,
    empties,
    written,
  };
  const plugins = await compareCompanions(cli, [...otherInstalls(world, file.path), install]);
  plugins.forEach(checkFolder);
  const copies = own ? (await programItems(cli.host)).filter((item) => !holds(stableFolder(world), item)) : [];
  const config = features.length > 0 ? configText(cli, features) : undefined;
  return { cli, file, text, kept, binary, copies, plugins, features, config, install };
}

/** The settings come last, so that they never name what is not there. Gives the name of the backup, if one was made. */
export function applyPlan({ cli: { world }, file, text, copies, plugins, config, install }: Plan): string | undefined {
  const fault = world.store.fault();
  if (fault !== null) throw new Error(`Cannot write to ${world.env.places().data}: ${fault}. Nothing was changed.`);
  for (const item of copies) put(stableFolder(world), item, PRIVATE.folder);
  plugins.forEach(syncFolder);
  if (config !== undefined) world.files.write(userConfigPath(world), config);

  const earlier = installOf(world, file.path);
  const backup = file.text !== null && text !== file.text
    ? backUp(world, file.path, file.text, earlier?.original)
    : undefined;
  const untouched = file.text !== null && earlier?.written === quickHash(file.text);
  const hadUs = earlier && oursIn(file.value).length > 0;
  const original = file.text === null ? null : untouched ? earlier.original : hadUs ? undefined : backup;
  if (text !== file.text) writeSettings(world, file.path, text);
  saveInstall(world, { ...install, original });
  return backup;
}

export function writeSettings(world: World, path: string, text: string): void {
  try {
    world.files.write(path, text);
  } catch (error) {
    throw new Error(`Cannot write ${world.files.realPath(path)}: ${messageOf(error).replace(/ \(os error.*/s, "")}.`);
  }
}

export function otherInstalls(world: World, path: string): Install[] {
  return allInstalls(world).filter(({ file }) => file !== path);
}

/** A scope's settings. Throws if they do not parse, or if a cloned project could have chosen where they lead. */
export async function writableSettings(cli: Cli, place: Place): Promise<SettingsFile> {
  const { files } = cli.world;
  const path = settingsPath(cli, place);
  const real = files.realPath(path);
  if (place === "project" && real === files.realPath(settingsPath(cli, "user"))) {
    throw new Error(`Cannot use project scope here: ${path} is your user settings. Run it in a project.`);
  }
  const inside = real.startsWith(join(files.realPath(cli.project.root()), "/"));
  if (place !== "user" && !inside && !await cli.config.trusted()) {
    const fix = "If the link is yours, run `claudetto setup --trust` first";
    throw new Error(`Cannot write ${path}: a link leads it out of the project, to ${real}. ${fix}.`);
  }
  return readSettings(path);
}
