/** Looks at a whole config, which takes every rule's declaration: for session start and commands, not tool calls. */
import type { Scope } from "../scope.ts";
import { rulesOf } from "../slice.ts";
import { configFrom, entriesOf, type Entry, entryText } from "./config.ts";

/** The project's settings that take effect only with the user's trust, whether or not they have it yet. */
export async function trustRequests({ config, slices }: Scope): Promise<Entry[]> {
  const entries = entriesOf(config.project);
  if (entries.length === 0) return [];
  const asked = new Set<string>();
  // Resolving everything under a config that notes each question keeps the trust rules in one place.
  const probe = configFrom(slices, { ...config, granted: (entry) => Boolean(asked.add(entryText(entry))) });
  for (const { name, options } of slices) {
    probe.isOn(name);
    if (options) probe.values(options);
  }
  if (config.project.rules || config.project.slices) {
    for (const { rule, slice } of await rulesOf(slices, config)) probe.level(rule, slice);
  }
  return entries.filter((entry) => asked.has(entryText(entry)));
}

/** The keys under `rules` that name no rule and no category. */
export async function unknownRules({ config, slices }: Scope): Promise<string[]> {
  const keys = Object.keys({ ...config.user.rules, ...config.project.rules });
  if (keys.length === 0) return [];
  const known = new Set((await rulesOf(slices, config)).flatMap(({ rule }) => [rule.id, `${rule.id.split("/")[0]}/*`]));
  return keys.filter((key) => !known.has(key) && key !== "custom/*");
}
