/** Which cases a lab command works on. */
import { builtinCases } from "#cases";
import { resolve } from "pathe";
import type { Cli } from "../hooks/kernel/command.ts";
import { code } from "../hooks/kernel/text.ts";
import type { CaseFile } from "./case.ts";
import { casesIn } from "./case_folder.ts";
import { OWN_CASES, ownCasesFolder } from "./capture_switch.ts";

export const SELECTION_FLAGS = {
  dir: { value: "DIR", doc: `Use only the cases in DIR, not the built-in ones and those in ${OWN_CASES}` },
} as const;

/** The built-in cases and the project's own, or those in `dir`. A filter is a file, or a part of an id or name. */
export async function selectCases(cli: Cli, dir: string | undefined, filters: readonly string[]): Promise<CaseFile[]> {
  const all = dir === undefined
    ? [...await builtinCases(), ...casesIn(ownCasesFolder(cli), `${OWN_CASES}/`)]
    : casesIn(resolve(cli.cwd, dir));
  if (all.length === 0) throw new Error(`Cannot find a case in ${code(dir ?? OWN_CASES, 200)}.`);
  const chosen = filters.flatMap((filter) => {
    const path = resolve(cli.cwd, filter);
    const text = /\.jsonc?$/i.test(filter) ? cli.world.files.read(path, Infinity) : null;
    const part = filter.toLowerCase();
    const matching = text === null
      ? all.filter((file) => `${file.id}\n${nameIn(file)}`.toLowerCase().includes(part))
      : [{ id: filter, path, text }];
    if (matching.length === 0) throw new Error(`Cannot find a case that matches ${code(filter)}.`);
    return matching;
  });
  return filters.length > 0 ? [...new Set(chosen)] : all;
}

/** A broken case must still be found, to be reported, so its name is not taken from a parse. */
function nameIn({ text }: CaseFile): string {
  return /"name"\s*:\s*"(.*?)(?<!\\)"/.exec(text)?.[1] ?? "";
}
