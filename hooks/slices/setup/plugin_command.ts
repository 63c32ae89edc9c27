/** `setup --plugin DIR` and `--check`. */
import { resolve } from "pathe";
import { programItems } from "../../adapters/own_program.ts";
import type { Cli } from "../../kernel/command.ts";
import { count, oneLine } from "../../kernel/text.ts";
import { comparePlugin, type Plugin, writePlugin } from "./api.ts";
import { shellWord } from "./snippet.ts";

export interface PluginRequest {
  readonly binary?: string;
  readonly resident?: boolean;
  readonly check?: boolean;
  readonly json?: boolean;
}

export async function plugin(
  cli: Cli,
  folder: string,
  { binary, resident, check, json }: PluginRequest,
): Promise<number> {
  const { terminal } = cli;
  const dir = resolve(cli.cwd, folder);
  const wanted: Plugin = {
    slices: cli.slices,
    program: binary ?? await programItems(cli.host),
    resident,
    isOn: ({ name }) => cli.config.isOn(name),
  };
  const { differing, stale, foreign } = await (check ? comparePlugin : writePlugin)(dir, wanted);
  const changed = differing.map(({ path }) => path);
  const sourceless = check ? [...stale, ...foreign] : foreign;
  const failed = check && changed.length + sourceless.length > 0;
  if (json) {
    terminal.json(
      check ? { dir, differing: changed, sourceless } : { dir, written: changed, removed: stale, sourceless },
    );
    return failed ? 1 : 0;
  }
  for (const path of check ? changed : []) {
    terminal.print(`${path} ${cli.world.files.stat(`${dir}/${path}`) ? "differs" : "is missing"}`);
  }
  for (const path of sourceless) terminal.print(`${oneLine(path, 500)} has no source`);
  if (check && !failed) terminal.print(`${dir} is up to date.`);
  if (check) return failed ? 1 : 0;
  terminal.print(`Wrote ${count(changed.length, "file")} in ${dir}${stale.length ? `, removed ${stale.length}` : ""}.`);
  terminal.print(`To install it:\n  claude plugin marketplace add ${shellWord(dir)}`);
  terminal.print("  claude plugin install claudetto@claudetto");
  return 0;
}
