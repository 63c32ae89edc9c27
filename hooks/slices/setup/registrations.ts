/** The hooks that a set of handlers needs, and how a settings file spells them. */
import { EVENT_NAMES, type EventName, EVENTS, subcommandOf } from "../../kernel/events.ts";
import { HANDLER_DEADLINE_MS } from "../../kernel/limits.ts";
import { PAYLOAD_FIELDS } from "../../kernel/payload.ts";
import { type Handler, isGuardHandler } from "../../kernel/slice.ts";
import type { Fields } from "../../kernel/values.ts";
import { SPARE_SECONDS } from "./limits.ts";

/** The resident server's key in a plugin's `.mcp.json`. */
export const SERVER_KEY = "hooks";

/**
 * The plugin that starts the server for resident hooks in settings. Of two plugins with one name Claude Code loads one,
 * so under claudetto's own name a marketplace's copy would take the server away, and block every guarded call.
 */
export const SERVER_PLUGIN = "claudetto-resident";

/** The name that Claude Code gives the resident server of a plugin. */
export function serverOf(plugin: string): string {
  return `plugin:${plugin}:${SERVER_KEY}`;
}

/** An `mcp_tool` hook gets only the fields that it names. */
export const HOOK_INPUT: Fields = Object.fromEntries(PAYLOAD_FIELDS.map((name) => [name, `\${${name}}`]));

export interface Registration {
  readonly event: EventName;
  readonly background: boolean;
  /** Missing when it is for every tool or value. */
  readonly match?: readonly string[];
  readonly guard: boolean;
  readonly seconds: number;
}

/** How the hooks reach claudetto. */
export interface Route {
  readonly binary: string;
  readonly resident?: boolean;
  /** The name of this install, by which two of them share the events. */
  readonly via: string;
}

/** At most one awaited and one background hook for each event, so that an event starts one process. */
export function registrationsOf(handlers: readonly Handler[]): Registration[] {
  return EVENT_NAMES.filter((event) => event !== "Mod").flatMap((event) =>
    [false, true].flatMap((background) => {
      const due = handlers.filter((one) => one.event === event && !one.passenger && !one.background === !background);
      if (due.length === 0) return [];
      const narrow = EVENTS[event].matchOn && due.every(({ match }) => match);
      return {
        event,
        background,
        match: narrow ? [...new Set(due.flatMap(({ match }) => match!))].sort() : undefined,
        guard: !background && due.some(isGuardHandler),
        seconds: Math.ceil(Math.max(...due.map(({ deadlineMs = HANDLER_DEADLINE_MS }) => deadlineMs)) / 1000) +
          SPARE_SECONDS,
      };
    })
  ).filter(({ match }) => match?.length !== 0);
}

/** The value of `hooks` in a settings file or a plugin. */
export function hooksFor(registrations: readonly Registration[], route: Route): Record<string, Fields[]> {
  const hooks: Record<string, Fields[]> = {};
  for (const one of registrations) {
    (hooks[one.event] ??= []).push({ ...one.match && { matcher: matcherOf(one.match) }, hooks: [hookOf(one, route)] });
  }
  return hooks;
}

/** Claude Code reads plain names as a list, and anything else as a regular expression that is not anchored. */
function matcherOf(names: readonly string[]): string {
  if (names.every((name) => /^[\w-]+$/.test(name))) return names.join("|");
  return `^(${names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})$`;
}

function hookOf({ event, background, guard, seconds }: Registration, { binary, resident, via }: Route): Fields {
  const flags = [...background ? ["--background"] : [], "--via", via];
  const limits = { timeout: seconds, ...guard && { onFailure: "block" }, ...background && { async: true } };
  // The server is not yet up when a session starts, and is gone when it ends.
  if (!resident || background || event === "SessionStart" || event === "SessionEnd") {
    return { type: "command", command: binary, args: [subcommandOf(event), ...flags], ...limits };
  }
  return {
    type: "mcp_tool",
    server: serverOf(via === "plugin" ? "claudetto" : SERVER_PLUGIN),
    tool: "hook",
    ...limits,
    input: { ...HOOK_INPUT, args: JSON.stringify(flags) },
  };
}
