/** Finds claudetto's hooks among those of a settings file. */
import { eventOf } from "../../kernel/events.ts";
import { type Fields, isFields, textOf } from "../../kernel/values.ts";
import { type Registration, SERVER_PLUGIN, serverOf } from "./registrations.ts";

/** The plugins that `setup --apply` can put in the user's skills folder. */
export const COMPANIONS: readonly string[] = ["claudetto", SERVER_PLUGIN];

/** A plugin of that folder, as `enabledPlugins` names it. */
export function companionId(name: string): string {
  return `${name}@skills-dir`;
}

export interface Installed {
  readonly event: string;
  readonly matcher?: string;
  readonly hook: Fields;
}

/** A program and plain words. Any other shell line is the user's own script, whatever it calls. */
const PLAIN_LINE = /^\s*((?:"[^"`]*"|'[^']*'|\\.|[^\s"'`\\;&|<>()])+)((?:[ \t]+[\w-]+)*)\s*$/;

/** The program and arguments of a hook or a status line, if it is one call of a program named like claudetto. */
export function claudettoCall(hook: unknown): string[] | null {
  if (!isFields(hook) || typeof hook.command !== "string") return null;
  const line = Array.isArray(hook.args) ? null : PLAIN_LINE.exec(hook.command);
  const words = line
    ? [line[1].replace(/"([^"]*)"|'([^']*)'|\\(.)/g, "$1$2$3"), ...line[2].split(/\s+/).filter(Boolean)]
    : Array.isArray(hook.args) && [hook.command, ...hook.args.map(String)];
  if (!words) return null;
  return /(^|[\\/])claudetto[\w.-]*$/i.test(words[0]) || (eventOf(words[1]) && words.includes("--via")) ? words : null;
}

/** Whether a hook hands its event to claudetto. One that runs another of its commands is the user's. */
export function isOurs(hook: unknown): boolean {
  if (isFields(hook) && hook.type === "mcp_tool") return COMPANIONS.some((name) => hook.server === serverOf(name));
  const words = claudettoCall(hook);
  return words !== null && (eventOf(words[1]) !== undefined || words.includes("--via"));
}

/** Whether setup wrote a hook. Someone who writes their own may mean to register only a few. */
export function isBySetup({ hook }: Installed): boolean {
  return Array.isArray(hook.args) && hook.args.includes("--via");
}

/** Every hook of a settings file or a plugin's `hooks.json`. */
export function hooksIn({ hooks }: Fields): Installed[] {
  const objects = (list: unknown): Fields[] => Array.isArray(list) ? list.filter(isFields) : [];
  return Object.entries(isFields(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    objects(groups).flatMap((group) =>
      objects(group.hooks).map((hook) => ({ event, matcher: textOf(group.matcher), hook }))
    )
  );
}

export function oursIn(settings: Fields): Installed[] {
  return hooksIn(settings).filter(({ hook }) => isOurs(hook));
}

/** The plugins that these settings, strongest first, switch on or off. */
export function pluginSwitches(settings: readonly Fields[]): Fields {
  return Object.assign({}, ...settings.map(({ enabledPlugins }) => enabledPlugins).filter(isFields).reverse());
}

/** The ids under which the whole plugin, which brings its own hooks, is switched on. */
export function wholePlugins(settings: readonly Fields[]): string[] {
  const switches = pluginSwitches(settings);
  return Object.keys(switches).filter((id) =>
    switches[id] === true && id.startsWith("claudetto@") && id !== companionId("claudetto")
  );
}

/** What is needed and not installed, such as `Stop` or `PreToolUse (WebFetch)`. */
export function unregistered(needed: readonly Registration[], installed: readonly Installed[]): string[] {
  return needed.flatMap(({ event, background, match }) => {
    const matchers = installed
      .filter((one) => one.event === event && Boolean(claudettoCall(one.hook)?.includes("--background")) === background)
      .map(({ matcher }) => matcher);
    const name = background ? `${event} in the background` : event;
    if (matchers.length === 0) return name;
    if (matchers.some((matcher) => !matcher || matcher === "*" || matcher === ".*")) return [];
    const left = match?.filter((value) => !matchers.some((matcher) => names(matcher!, value))) ?? ["all"];
    return left.length > 0 ? `${name} (${left.join(", ")})` : [];
  });
}

function names(matcher: string, value: string): boolean {
  return matcher.replace(/^\^\((.*)\)\$$/, "$1").replace(/\\(.)/g, "$1").split(/\s*[|,]\s*/).includes(value);
}
