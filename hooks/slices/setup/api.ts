/** The plugin, for the release script. */
import type { Item } from "../../adapters/folder.ts";
import { PROGRAM_NAME } from "../../adapters/own_program.ts";
import { pluginItems, type PluginOptions } from "./plugin.ts";
import { compareFolder, type FolderState, syncFolder } from "./plugin_folder.ts";

export interface Plugin extends Omit<PluginOptions, "binary" | "companion"> {
  /** A path or a name on `PATH` to run, or the files of a program that goes into `bin/`, the one to run last. */
  readonly program: string | readonly Item[];
}

/** How a folder differs from the whole plugin. */
export async function comparePlugin(dir: string, { program, ...options }: Plugin): Promise<FolderState> {
  if (typeof program === "string") return compareFolder(dir, await pluginItems({ ...options, binary: program }));
  const binary = `\${CLAUDE_PLUGIN_ROOT}/bin/${program.at(-1)?.path ?? PROGRAM_NAME}`;
  const copies = program.map((item) => ({ ...item, path: `bin/${item.path}` }));
  return compareFolder(dir, [...copies, ...await pluginItems({ ...options, binary })]);
}

/**
 * Generates the whole plugin, and gives how the folder differed before.
 *
 * @example
 * await writePlugin("/tmp/plugin", { slices: SLICES, program: "claudetto" });
 * const program = [{ path: "claudetto", copyOf: "dist/claudetto", executable: true }];
 * await writePlugin("/tmp/plugin-linux", { slices: SLICES, program });
 */
export async function writePlugin(dir: string, plugin: Plugin): Promise<FolderState> {
  const state = await comparePlugin(dir, plugin);
  syncFolder(state);
  return state;
}
