/** Claude Code's own settings, for the features that must agree with them. */
import { MAX_CONFIG_BYTES } from "./limits.ts";
import type { Scope } from "./scope.ts";
import { type Fields, parseFields } from "./values.ts";

/** The files of the local, project and user settings, strongest first. */
export function settingsPaths({ world, project }: Scope): string[] {
  const own = `${project.dir()}/.claude`;
  return [`${own}/settings.local.json`, `${own}/settings.json`, `${world.env.places().claude}/settings.json`];
}

/** Those settings, strongest first. A file that the client could not read is left out. */
export function clientSettings(scope: Scope): Fields[] {
  return settingsPaths(scope)
    .map((path) => parseFields(scope.world.files.read(path, MAX_CONFIG_BYTES) ?? "null"))
    .filter((fields): fields is Fields => Boolean(fields));
}
