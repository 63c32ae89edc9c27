import { normalize } from "pathe";
import type { Config } from "./config/config.ts";
import type { Slice } from "./slice.ts";
import { once } from "./values.ts";
import type { World } from "./world.ts";

/** The project that a session or a command works in. Each fact about it is read only when asked for. */
export interface Project {
  /** Where Claude Code, or the command, was started. */
  dir(): string;
  /** The top of the work tree that holds `dir`, or `dir` outside git. */
  root(): string;
  /** The store folder of this project, which its worktrees share. */
  folder(): Promise<string>;
}

/** What hooks, commands and status line segments all work with. */
export interface Scope {
  readonly world: World;
  readonly config: Config;
  readonly project: Project;
  /** Every slice, on or off. */
  readonly slices: readonly Slice[];
}

/** The project of a session whose shell is in `cwd`: an agent's `cd` does not change it. */
export function projectAt(world: World, cwd: string): Project {
  const dir = once(() => normalize(world.env.get("CLAUDE_PROJECT_DIR") || cwd).replace(/(?<=[^:/])\/$/, ""));
  return projectIn(world, dir);
}

/** The project in a folder, whichever one the session works in. */
export function projectIn(world: World, dir: () => string): Project {
  return {
    dir,
    root: once(() => world.files.checkout(dir())?.root ?? dir()),
    folder: once(async () => `projects/${await world.files.projectId(dir())}`),
  };
}

/** The top of the work tree that holds `dir`, or the project's folder outside git. */
export function treeRoot({ world, project }: Pick<Scope, "world" | "project">, dir: string): string {
  return world.files.checkout(dir)?.root ?? project.dir();
}
