/** `setup --undo`. */
import { discard, exactText } from "../../adapters/folder.ts";
import { basename, dirname } from "pathe";
import type { Cli } from "../../kernel/command.ts";
import { quickHash } from "../../kernel/hash.ts";
import { printable } from "../../kernel/text.ts";
import { compareCompanions } from "./companion.ts";
import { respell, same } from "./json_text.ts";
import { MAX_SETTINGS_BYTES } from "./limits.ts";
import { unmerge } from "./merge.ts";
import { otherInstalls, writableSettings, writeSettings } from "./plan.ts";
import { syncFolder } from "./plugin_folder.ts";
import { backUp, backupFolder, forgetInstall, type Install, installOf } from "./record.ts";
import { diffOf } from "./report.ts";
import type { Place, SettingsFile } from "./settings_file.ts";

export async function undo(cli: Cli, place: Place, json?: boolean): Promise<void> {
  const { world, terminal } = cli;
  const file = await writableSettings(cli, place);
  const { path } = file;
  const install = installOf(world, path);
  const original = install && originalOf(cli, file, install);
  const rest = unmerge(file.value, install);
  const text = original !== undefined ? original : same(rest, file.value) ? file.text : respell(file.text!, rest);
  // A data folder that cannot be written must not keep the user from getting out.
  const writable = world.store.fault() === null;
  if (text !== file.text && original === undefined && writable) backUp(world, path, file.text!);
  if (text === null && file.text !== null) {
    const real = world.files.realPath(path);
    if (place === "user" || real !== path) world.files.remove(real);
    else discard(dirname(real), basename(real));
  } else if (text !== file.text) writeSettings(world, path, text!);
  if (writable) forgetInstall(world, path);

  const others = otherInstalls(world, path);
  const plugins = await compareCompanions(cli, others);
  plugins.filter(({ ours }) => ours).forEach(syncFolder);

  const outcome = text === file.text ? "unchanged" : original === undefined ? "removed" : "restored";
  const remaining = others.map(({ file }) => file);
  if (json) return terminal.json({ scope: place, file: path, outcome, diff: diffOf(path, file.text, text), remaining });
  terminal.print(printable(
    {
      unchanged: `Nothing to undo: ${path} holds nothing of claudetto's.`,
      removed: `Removed claudetto's entries from ${path}, and kept all else.`,
      restored: text === null ? `Deleted ${path}, which setup had made.` : `Restored ${path} byte for byte.`,
    }[outcome],
  ));
  for (const other of others) terminal.print(printable(`Still installed in ${other.file} (--scope ${other.place}).`));
  if (others.length > 0 || outcome === "unchanged") return;
  const data = world.env.places().data;
  terminal.print(`Open sessions may still run the binary. Once they end, delete ${data} to drop it and all history.`);
}

/** The file's text before claudetto, or null if there was no file. Undefined when that would lose later edits. */
function originalOf({ world }: Cli, { path, text }: SettingsFile, install: Install): string | null | undefined {
  if (text === null || quickHash(text) !== install.written) return;
  if (!install.original) return install.original as null | undefined;
  return exactText(`${backupFolder(world, path)}/${install.original}`, MAX_SETTINGS_BYTES) ?? undefined;
}
