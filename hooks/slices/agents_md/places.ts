/** The folders in which Claude Code would look for CLAUDE.md. */
import { dirname, join, resolve } from "pathe";
import type { Hook } from "../../kernel/hook.ts";
import { isFields } from "../../kernel/values.ts";

export interface Place {
  readonly dir: string;
  /** Claude Code's config folder, whose files are the user's own. */
  readonly user?: boolean;
}

/** A folder's instruction files, in the order that they load. `stem` is AGENTS or CLAUDE. */
export function filesAt({ dir, user }: Place, stem: string): string[] {
  return (user ? [`${stem}.md`] : [`${stem}.md`, `.claude/${stem}.md`, `${stem}.local.md`]).map((name) =>
    join(dir, name)
  );
}

export function liesBelow(dir: string, path: string): boolean {
  return path.startsWith(join(dir, "/"));
}

/** From the top down to `dir`, so that the nearest file has the last word. */
function pathTo(dir: string): string[] {
  return dirname(dir) === dir || dirname(dir) === "." ? [dir] : [...pathTo(dirname(dir)), dir];
}

export async function startPlaces(hook: Hook): Promise<Place[]> {
  const { env } = hook.world;
  const dirs = [...pathTo(hook.project.dir()), ...await addedFolders(hook)];
  return [{ dir: env.places().claude, user: true }, ...dirs.map((dir) => ({ dir }))];
}

async function addedFolders(hook: Hook): Promise<string[]> {
  const { world: { env }, project } = hook;
  if (!isSet(env.get("CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD"))) return [];
  const { clientSettings } = await import("../../kernel/client_settings.ts");
  return clientSettings(hook).flatMap(({ permissions }) =>
    isFields(permissions) ? permissions.additionalDirectories : []
  )
    .filter((dir) => typeof dir === "string").map((dir) => pathFrom(project.dir(), dir, hook));
}

/** The folders below the project's that lead to these files. */
export function nestedPlaces({ project }: Hook, paths: readonly string[]): Place[] {
  const top = project.dir();
  const dirs = paths.filter((path) => liesBelow(top, path)).flatMap((path) => pathTo(dirname(path)));
  return [...new Set(dirs)].filter((dir) => dir !== top && liesBelow(top, dir)).map((dir) => ({ dir }));
}

/** A path as a person writes it: relative to `dir`, or from `~/`. */
export function pathFrom(dir: string, name: string, { world }: Hook): string {
  return name.startsWith("~/") ? join(world.env.places().home, name.slice(2)) : resolve(dir, name);
}

/** Whether Claude Code takes a variable as on. */
export function isSet(value: string | null): boolean {
  return /^(1|true|yes|on)$/i.test(value?.trim() ?? "");
}
