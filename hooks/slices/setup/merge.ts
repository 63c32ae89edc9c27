/** Puts claudetto's hooks and entries into a user's settings, and takes them out. */
import { type Fields, isFields } from "../../kernel/values.ts";
import { add, emptiesIn, type Entry, idOf, without } from "./entries.ts";
import { claudettoCall, companionId, COMPANIONS, isOurs } from "./installed.ts";
import { same } from "./json_text.ts";

/** Which parts of a settings file are claudetto's. Its own hooks need no listing, since they are known by their look. */
export interface Ownership {
  /** The ids of the entries that setup added. */
  readonly added: readonly string[];
  /** The ids of the lists and objects that the user had left empty. */
  readonly empties: readonly string[];
}

export interface Merged extends Ownership {
  readonly settings: Fields;
  /** The keys at which the user has a value of their own. */
  readonly kept: readonly string[];
}

/** The settings with exactly these entries as claudetto's. Those that are there already stay in their places. */
export function merge(settings: Fields, entries: readonly Entry[], earlier?: Ownership): Merged {
  const empties = [...new Set([...earlier?.empties ?? [], ...emptiesIn(settings)])];
  const wanted = entries.map(idOf);
  const groups = entries.filter(isOurGroup);
  const isStale = (entry: Entry): boolean =>
    entry.value === SPENT || Boolean(earlier?.added.includes(idOf(entry))) && !wanted.includes(idOf(entry));
  const merged = structuredClone(without(withoutOurHooks(settings, groups), isStale, empties));
  const results = entries.map((entry) => ({ entry, id: idOf(entry), result: add(merged, entry) }));
  return {
    settings: merged,
    empties,
    added: results
      .filter(({ entry, id, result }) => !isOurGroup(entry) && (result === "added" || earlier?.added.includes(id)))
      .map(({ id }) => id),
    kept: [...new Set(results.flatMap(({ entry, result }) => result === "taken" ? entry.path.join(".") : []))]
      .filter((key) => !isOurStatusLine({ path: [key], value: merged[key] })),
  };
}

/** The settings without claudetto. With no record of the install, that is only what is plainly its own. */
export function unmerge(settings: Fields, earlier?: Ownership): Fields {
  const { settings: rest, empties } = merge(settings, [], earlier);
  const isOurPlugin = ({ path }: Entry): boolean =>
    COMPANIONS.some((name) => same(path, ["enabledPlugins", companionId(name)]));
  return without(rest, (entry) => isOurStatusLine(entry) || isOurPlugin(entry), empties);
}

/** A slice may also ask for a hook of another kind, which is an entry like any other. */
function isOurGroup({ path, value }: Entry): boolean {
  return path[0] === "hooks" && isFields(value) && Array.isArray(value.hooks) && value.hooks.some(isOurs);
}

function isOurStatusLine({ path, value }: Entry): boolean {
  return path.length === 1 && claudettoCall(value)?.[1] === "statusline";
}

/** Stands for a group that held only hooks of ours, until `without` drops it and any list that it leaves empty. */
const SPENT = Object.freeze({ hooks: [] });

function withoutOurHooks(settings: Fields, wanted: readonly Entry[]): Fields {
  if (!isFields(settings.hooks)) return settings;
  const unmet = new Set(wanted);
  const cleaned = (event: string, group: unknown): unknown => {
    const met = [...unmet].find(({ path, value }) => path[1] === event && same(value, group));
    if (met) unmet.delete(met);
    if (met || !isFields(group) || !Array.isArray(group.hooks) || !group.hooks.some(isOurs)) return group;
    return group.hooks.every(isOurs) ? SPENT : { ...group, hooks: group.hooks.filter((hook) => !isOurs(hook)) };
  };
  const events = Object.entries(settings.hooks).map((
    [event, groups],
  ) => [event, Array.isArray(groups) ? groups.map((group) => cleaned(event, group)) : groups]);
  return { ...settings, hooks: Object.fromEntries(events) };
}
