/** The files from which Claude Code would load claudetto's hooks here. */
import type { Cli } from "../../hooks/kernel/command.ts";
import { type Fields, isFields, messageOf, parseFields, textOf } from "../../hooks/kernel/values.ts";
import { claudettoCall, hooksIn, type Installed, isOurs, wholePlugins } from "../../hooks/slices/setup/installed.ts";
import { type Place, PLACES, readSettings, settingsPath } from "../../hooks/slices/setup/settings_file.ts";
import { COMMANDS } from "../commands.ts";
import { fail, type Remark } from "./remark.ts";

export interface Source {
  readonly place: Place | "plugin";
  readonly path: string;
  /** A plugin's folder. */
  readonly root?: string;
  readonly value: Fields;
  readonly hooks: readonly Installed[];
  /** How to write its hooks afresh. */
  readonly fix: string;
}

export interface Sources {
  /** Weakest first, and then the plugins. */
  readonly sources: readonly Source[];
  /** The settings alone, strongest first. */
  readonly settings: readonly Fields[];
  readonly faults: readonly Remark[];
}

export function findSources(cli: Cli): Sources {
  const sources: Source[] = [];
  const faults: Remark[] = [];
  const read = (source: Omit<Source, "value" | "hooks">): void => {
    try {
      const { text, value } = readSettings(source.path);
      if (text === null && source.root) faults.push(fail(`The plugin is on, but ${source.path} is gone.`, source.fix));
      sources.push({ ...source, value, hooks: hooksIn(value).filter(({ hook }) => isMeant(hook)) });
    } catch (error) {
      faults.push(fail(messageOf(error), "Correct the file: until then, none of its hooks run."));
    }
  };
  for (const place of PLACES) {
    const path = settingsPath(cli, place);
    const fix = `Run \`claudetto setup --apply${place === "user" ? "" : ` --scope ${place}`}\`.`;
    if (place === "user" || path !== settingsPath(cli, "user")) read({ place, path, fix });
  }
  const settings = sources.map(({ value }) => value).reverse();
  for (const id of wholePlugins(settings)) {
    const root = pluginRoot(cli, id);
    const fix = `Generate it with \`claudetto setup --plugin DIR\`, and run \`claude plugin install ${id}\`.`;
    if (root) read({ place: "plugin", path: `${root}/hooks/hooks.json`, root, fix });
    else faults.push(fail(`The plugin ${id} is switched on, but is not installed.`, fix));
  }
  return { sources, settings, faults };
}

/** Whether a hook is meant to hand its event to claudetto, though perhaps under a misspelt subcommand. */
function isMeant(hook: Fields): boolean {
  const words = claudettoCall(hook);
  return isOurs(hook) || (words !== null && !COMMANDS.commands.some(({ name }) => name === words[1]));
}

/** A plugin of a local marketplace runs from its source folder, and any other from Claude Code's cache. */
function pluginRoot({ world }: Cli, id: string): string | undefined {
  const read = (name: string): Fields =>
    parseFields(world.files.read(`${world.env.places().claude}/plugins/${name}.json`) ?? "") ?? {};
  const market = read("known_marketplaces")[id.split("@")[1]];
  const folder = isFields(market) && isFields(market.source) && textOf(market.source.path);
  if (folder && id === "claudetto@claudetto" && (market.source as Fields).source === "directory") return folder;
  const { plugins } = read("installed_plugins");
  const installs = isFields(plugins) && plugins[id];
  return Array.isArray(installs) ? textOf(installs[0]?.installPath) : undefined;
}
