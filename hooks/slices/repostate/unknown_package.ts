import { ask, type Finding, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { code, listOf, oneLine } from "../../kernel/text.ts";
import { type Addition, additionOf } from "./additions.ts";
import { MAX_NAMES, REGISTRY_DEADLINE_MS } from "./limits.ts";
import { type Lookup, PACKAGES } from "./ports.ts";

export const unknownPackage = rule<readonly Addition[]>({
  id: "repostate/unknown-package",
  outcome: "ask",
  finds: "Adding a package that the registry does not have, with npm, pnpm, yarn or bun.",
  why: "A model can make a name up, and anyone can publish under that name later.",
  instead: "Check the name in the library's own docs or with `npm search`, and install that one.",
  example: "npm install left-padder-ultra",
  async check(additions, hook) {
    const packages = hook.world.use(PACKAGES);
    const seen = new Set<string>();
    const fresh: Addition[] = [];
    for (const addition of additions) {
      const known = await packages.known(addition.dir, addition.names);
      const key = (name: string): string => JSON.stringify({ ...addition, names: name });
      const names = addition.names.filter((name) =>
        !known.includes(name) && !seen.has(key(name)) && seen.add(key(name))
      );
      if (names.length > 0) fresh.push({ ...addition, names });
    }
    if (fresh.length === 0) return;
    if (seen.size > MAX_NAMES) {
      return ask(`This adds ${seen.size} new packages, too many to check. Add at most ${MAX_NAMES} in one command.`);
    }
    const trusted = await hook.config.trusted();
    const asked = fresh.map(({ names, ...install }) => packages.lookUp(install, names, trusted, REGISTRY_DEADLINE_MS));
    return findingsOf((await Promise.all(asked)).flat());
  },
});

function findingsOf(lookups: readonly Lookup[]): Finding[] {
  const groups = Map.groupBy(lookups.filter(({ exists }) => !exists), ({ registry, why }) => `${registry} ${why}`);
  return [...groups.values()].map((group) => {
    const { registry, exists, why } = group[0];
    const names = listOf(group.map(({ name }) => code(name)), exists === false ? 10 : 3);
    return exists === false
      ? ask(`The registry at ${oneLine(registry)} does not have ${names}. ${unknownPackage.instead}`)
      : notice(`claudetto could not check ${names} at ${oneLine(registry)}: ${oneLine(why ?? "")}.`);
  });
}

export function onCalls(calls: readonly Call[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  return judge([unknownPackage], calls.flatMap((call) => additionOf(call) ?? []), hook);
}
