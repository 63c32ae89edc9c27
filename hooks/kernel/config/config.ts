/** The config in force: defaults, then the user's file, then as much of the project's as it may set. */
import { isGuard, type RuleInfo } from "../rule.ts";
import { isGuardHandler, type Slice } from "../slice.ts";
import type { Fields } from "../values.ts";
import type { Option, Options, Values } from "./option.ts";

/** `on` is a rule's own outcome. */
export const LEVELS = ["off", "on", "ask", "deny"] as const;
export type Level = (typeof LEVELS)[number];

/** One valid config file. Its other keys are the sections of slices. */
export interface Layer {
  readonly slices?: Readonly<Record<string, Level>>;
  /** By rule id, or by `category/*`. */
  readonly rules?: Readonly<Record<string, Level>>;
  readonly [section: string]: unknown;
}

/** One setting of a file. */
export interface Entry {
  readonly section: string;
  readonly key: string;
  readonly value: unknown;
}

export interface Sources {
  readonly user: Layer;
  readonly project: Layer;
  /** What is wrong with the files, a sentence each. */
  readonly problems: readonly string[];
  /** Whether the user has trusted this setting of the project, with this very value. */
  granted(entry: Entry): boolean;
  /** Whether the user has trusted the project. */
  trusted(): Promise<boolean>;
}

export interface Config extends Sources {
  isOn(slice: string): boolean;
  level(rule: Pick<RuleInfo, "id" | "outcome" | "optIn" | "firm">, slice: string): Level;
  /** The values of a slice's options. */
  values<O extends Options>(options: O): Values<O>;
  /** The project's values for those options that wait for trust. */
  withheld<O extends Options>(options: O): Partial<Values<O>>;
}

export function entriesOf(layer: Layer): Entry[] {
  return Object.entries(layer).flatMap(([section, fields]) =>
    typeof fields === "object" ? Object.entries(fields as Fields).map(([key, value]) => ({ section, key, value })) : []
  );
}

/** A setting as the user is shown it, and as trust is filed under. */
export function entryText({ section, key, value }: Entry): string {
  return `${section}.${key} = ${JSON.stringify(value)}`;
}

export function configFrom(slices: readonly Slice[], sources: Sources): Config {
  const { user, project, granted } = sources;

  function isOn(name: string): boolean {
    const slice = slices.find((slice) => slice.name === name);
    if (!slice || slice.essential) return Boolean(slice);
    const [users, value] = [user.slices?.[name], project.slices?.[name]];
    const base = users ? users !== "off" : slice.follows ? isOn(slice.follows) : !slice.optIn;
    if (!value || (value !== "off") === base) return base;
    const needsTrust = base ? slice.protects || slice.handlers?.some(isGuardHandler) : slice.needsTrust;
    return !needsTrust || granted({ section: "slices", key: name, value }) ? !base : base;
  }

  function level(rule: Pick<RuleInfo, "id" | "outcome" | "optIn" | "firm">, slice: string): Level {
    const guard = isGuard(rule as RuleInfo);
    const strength = (level: Level): number => LEVELS.indexOf(level === "on" && guard ? rule.outcome as Level : level);
    const apply = (base: Level, layer: Layer, may: (entry: Entry) => boolean): Level => {
      const entry = levelEntry(layer, rule.id, guard && base !== "off" ? slice : undefined);
      const value = entry?.value as Level;
      return entry && (!(guard || rule.firm) || strength(value) >= strength(base) || may(entry)) ? value : base;
    };
    const chosen = apply(apply(rule.optIn ? "off" : "on", user, () => true), project, granted);
    return guard || chosen === "off" ? chosen : "on";
  }

  function resolve(options: Options): { values: Fields; withheld: Fields } {
    const section = slices.find((slice) => slice.options === options)?.name ?? "";
    const resolved = { values: {} as Fields, withheld: {} as Fields };
    for (const [key, option] of Object.entries(options)) {
      const base = (user[section] as Fields | undefined)?.[key] ?? option.default;
      const value = (project[section] as Fields | undefined)?.[key];
      const waits = value !== undefined && option.needsTrust?.(value, base) && !granted({ section, key, value });
      if (waits) resolved.withheld[key] = value;
      resolved.values[key] = value === undefined || waits ? base : combined(option, base, value);
    }
    return resolved;
  }

  return {
    ...sources,
    isOn,
    level,
    values: <O extends Options>(options: O) => resolve(options).values as Values<O>,
    withheld: <O extends Options>(options: O) => resolve(options).withheld as Partial<Values<O>>,
  };
}

/** The most exact setting of a file that speaks of a rule: its id, its category, or its slice's `ask` or `deny`. */
function levelEntry({ rules, slices }: Layer, id: string, slice?: string): Entry | undefined {
  const key = rules && [id, `${id.split("/")[0]}/*`].find((key) => rules[key]);
  if (key) return { section: "rules", key, value: rules[key] };
  const value = slice === undefined ? undefined : slices?.[slice];
  return value === "ask" || value === "deny" ? { section: "slices", key: slice!, value } : undefined;
}

function combined(option: Option, base: unknown, value: unknown): unknown {
  return option.adds ? [...base as unknown[], ...value as unknown[]] : value;
}
