/** The settings that the slices which are on ask for. */
import { isAbsolute } from "pathe";
import { mapStrings } from "../../kernel/redact.ts";
import type { Scope } from "../../kernel/scope.ts";
import { shellQuote } from "../../kernel/text.ts";
import type { Fields } from "../../kernel/values.ts";
import { PINNING_VARIABLES } from "./differences.ts";
import { add, entriesIn, type Entry } from "./entries.ts";
import type { Place } from "./settings_file.ts";

/** Stands for the program, in a slice's settings and plugin files. */
export const BINARY_MARK = "{{BINARY}}";

export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : shellQuote(text);
}

/** Throws when two slices want different values for one key. */
export async function snippet(scope: Scope, place: Place, binary: string): Promise<Entry[]> {
  const all: Fields = {};
  const askedBy = new Map<string, string>();
  for (const { name, settings } of scope.slices.filter(({ name }) => scope.config.isOn(name))) {
    for (const entry of entriesIn(await settings?.(scope) ?? {})) {
      const key = entry.path.join(".");
      if (PINNING_VARIABLES.some((variable) => key === `env.${variable}`)) {
        throw new Error(`Cannot set ${key} for ${name}: it would override the agents' own model and effort`);
      }
      if (add(all, entry) === "taken") {
        throw new Error(`Cannot set ${key}: ${askedBy.get(key) ?? "another slice"} and ${name} want different values`);
      }
      askedBy.set(key, name);
    }
  }
  return entriesIn(all)
    // Claude Code takes no word from a project on what auto mode blocks.
    .filter(({ path }) => place === "user" || path[0] !== "autoMode")
    .filter(({ value }) => place !== "project" || !isAbsolute(binary) || !JSON.stringify(value).includes(BINARY_MARK))
    .map((entry) => ({
      ...entry,
      value: mapStrings(entry.value, (text) => text.replaceAll(BINARY_MARK, () => shellWord(binary))),
    }));
}
