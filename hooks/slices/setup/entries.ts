/** Settings as single entries, which can each be added to the user's and taken out again. */
import { quickHash } from "../../kernel/hash.ts";
import { type Fields, isFields } from "../../kernel/values.ts";
import { same } from "./json_text.ts";

/** In an `autoMode` list, this stands for Claude Code's own rules. */
export const DEFAULTS = "$defaults";

export interface Entry {
  readonly path: readonly string[];
  readonly value: unknown;
  /** The value is an item of the list at `path`. */
  readonly item?: boolean;
}

/** An entry's name in the record of an install, which so holds none of its values. */
export function idOf({ path, value, item }: Entry): string {
  // Claude Code reorders keys when it saves the file.
  const sorted = (_: string, inner: unknown): unknown =>
    isFields(inner) ? Object.fromEntries(Object.keys(inner).sort().map((key) => [key, inner[key]])) : inner;
  return quickHash(JSON.stringify([path, value, Boolean(item)], sorted));
}

/** A status line is one value: half of one tool's and half of another's would run neither. */
function isWhole(value: unknown): boolean {
  return !isFields(value) || "command" in value;
}

export function entriesIn(value: unknown, path: readonly string[] = []): Entry[] {
  if (Array.isArray(value)) return value.map((item) => ({ path, value: item, item: true }));
  if (path.length > 0 && isWhole(value)) return [{ path, value }];
  return Object.entries(value as Fields).flatMap(([key, inner]) => entriesIn(inner, [...path, key]));
}

/** The ids of the empty lists and objects in a value. */
export function emptiesIn(value: unknown, path: readonly string[] = []): string[] {
  if (typeof value !== "object" || value === null) return [];
  const inner = Object.entries(value);
  if (inner.length === 0) return [idOf({ path, value: null })];
  return Array.isArray(value) ? [] : inner.flatMap(([key, item]) => emptiesIn(item, [...path, key]));
}

/** Adds an entry in place, unless the settings have it, or have a value of their own there. */
export function add(settings: Fields, { path, value, item }: Entry): "added" | "present" | "taken" {
  let at = settings;
  for (const key of path.slice(0, -1)) {
    if (!Object.hasOwn(at, key)) at[key] = {};
    if (!isFields(at[key])) return "taken";
    at = at[key] as Fields;
  }
  const key = path.at(-1)!;
  if (!Object.hasOwn(at, key)) at[key] = item ? [value] : value;
  else if (!item) return same(at[key], value) ? "present" : "taken";
  else if (!Array.isArray(at[key])) return "taken";
  // A list of the user's that leaves out the defaults does so on purpose.
  else if (value === DEFAULTS && at[key].length > 0 || at[key].some((one) => same(one, value))) return "present";
  else at[key].push(value);
  return "added";
}

/** The settings without the entries that `drops` picks, nor the lists and objects that this empties, bar `empties`. */
export function without(
  settings: Fields,
  drops: (entry: Entry) => boolean,
  empties: readonly string[],
  parent: readonly string[] = [],
): Fields {
  return Object.fromEntries(
    Object.entries(settings).flatMap(([key, value]): [string, unknown][] => {
      const path = [...parent, key];
      if (!Array.isArray(value) && isWhole(value)) return drops({ path, value }) ? [] : [[key, value]];
      const rest = Array.isArray(value)
        ? withoutItems(value, (item) => drops({ path, value: item, item: true }))
        : without(value as Fields, drops, empties, path);
      const emptied = Object.keys(rest).length === 0 && Object.keys(value as object).length > 0;
      return emptied && !empties.includes(idOf({ path, value: null })) ? [] : [[key, rest]];
    }),
  );
}

/** Rules that the user has added since must not lose the defaults. */
function withoutItems(list: readonly unknown[], drops: (item: unknown) => boolean): unknown[] {
  const rest = list.filter((item) => !drops(item));
  return rest.length === 0 ? rest : list.filter((item) => item === DEFAULTS || !drops(item));
}
