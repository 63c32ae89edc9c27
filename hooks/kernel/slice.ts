import type { CommandEntry } from "./command.ts";
import type { Options } from "./config/option.ts";
import type { EventName } from "./events.ts";
import type { Findings } from "./finding.ts";
import type { Hook } from "./hook.ts";
import type { RuleInfo } from "./rule.ts";
import type { Scope } from "./scope.ts";
import type { Fields } from "./values.ts";

/** Phases run in this order. The handlers of a phase run at once, but those that rewrite take turns. */
export const PHASES = ["observe", "normalize", "rewrite", "check", "answer"] as const;
export type Phase = (typeof PHASES)[number];

export interface Handler<E extends EventName = EventName> {
  readonly event: E;
  /** The tools it is for, or on other events the values of the field in `EVENTS[event].matchOn`. Default: all. */
  readonly match?: readonly string[];
  /** A `check` on PreToolUse is a guard: when it fails, the answer is an ask. */
  readonly phase: Phase;
  readonly deadlineMs?: number;
  /** Whether the config needs this handler, given that its slice is on. It decides registration too. */
  readonly when?: (config: Scope["config"]) => boolean;
  /** Runs in a hook process of its own that Claude Code does not wait for, so its findings go nowhere. */
  readonly background?: boolean;
  /** Runs when its event is served anyway, and is no reason to register that event. */
  readonly passenger?: boolean;
  run(hook: Hook<E>): Findings | Promise<Findings>;
}

/** A file of the generated plugin, such as `skills/eta/SKILL.md`, `agents/reviewer.md` or an eval case. */
export interface PluginFile {
  readonly path: string;
  readonly text: string;
}

/** What a status line segment works with. */
export interface StatusView extends Scope {
  /** The JSON that Claude Code gave the status line. */
  readonly status: Fields;
  readonly cwd: string;
  /** The store folder of the session. */
  readonly session: string;
}

export interface Segment {
  /** Its name in the config. */
  readonly name: string;
  readonly row: 1 | 2 | 3;
  /** Its default place in the row, from 0 (left) to 100. */
  readonly place: number;
  /** Plain text, or nothing to leave the segment out. */
  render(view: StatusView): Promise<string | undefined>;
}

/** An outside program that a slice uses, for `setup` and `doctor` to look for. */
export interface Need {
  readonly program: string;
  /** The command that installs it. */
  readonly install: string;
  /** A file that it needs in each project, and the command that makes it. */
  readonly inProject?: { readonly file: string; readonly make: string };
}

/**
 * All that a feature adds. Every hook loads every slice's declaration, so it holds only data and `import()` calls.
 */
export interface Slice {
  /** Its name in the config. */
  readonly name: string;
  readonly summary: string;
  /** Its handlers, settings and segments are off until config turns it on. Its commands always work. */
  readonly optIn?: boolean;
  /** It runs programs or spends money, so a project's config cannot turn it on untrusted. */
  readonly needsTrust?: boolean;
  /** It protects the user though it has no guard, so a project's config cannot turn it off untrusted. */
  readonly protects?: boolean;
  /** It cannot be turned off. */
  readonly essential?: boolean;
  /** It is on exactly when that slice is, unless the config says otherwise. */
  readonly follows?: string;
  readonly handlers?: readonly Handler[];
  /** Given a config, also the rules that it declares. */
  readonly rules?: (config?: Scope["config"]) => Promise<readonly RuleInfo[]>;
  readonly options?: Options;
  readonly commands?: readonly CommandEntry[];
  /** Entries for Claude Code's settings file, while the slice is on. */
  readonly settings?: (scope: Scope) => Promise<Fields>;
  readonly pluginFiles?: () => Promise<readonly PluginFile[]>;
  readonly segments?: readonly Segment[];
  readonly needs?: readonly Need[];
}

/** Declares a handler, typing its payload by its event. */
export function on<E extends EventName>(event: E, handler: Omit<Handler<E>, "event">): Handler {
  return { event, ...handler } as unknown as Handler;
}

/** A function that loads its module only when it is called: `lazy(() => import("./gate.ts"), "onCall")`. */
export function lazy<Name extends string, Module extends Record<Name, AnyFunction>>(
  load: () => Promise<Module>,
  name: Name,
): (...args: Parameters<Module[Name]>) => Promise<Awaited<ReturnType<Module[Name]>>> {
  return (...args) => load().then((module) => module[name](...args) as Awaited<ReturnType<Module[Name]>>);
}

type AnyFunction = (...args: never[]) => unknown;

export function isGuardHandler({ event, phase }: Handler): boolean {
  return event === "PreToolUse" && phase === "check";
}

/** Every rule of these slices, with its slice's name. This loads them all, so it is not for a tool call's path. */
export async function rulesOf(
  slices: readonly Slice[],
  config?: Scope["config"],
): Promise<{ rule: RuleInfo; slice: string }[]> {
  const lists = slices.map(async ({ name, rules }) =>
    (await rules?.(config) ?? []).map((rule) => ({ rule, slice: name }))
  );
  return (await Promise.all(lists)).flat();
}
