import type { Scope } from "../../kernel/scope.ts";

export interface ActiveChange {
  readonly id: string;
  /** The ids of its merged packages. */
  readonly done: readonly string[];
  /** Its packages, without canceled ones. */
  readonly total: number;
  /** The first planned package whose deps are done, or else the first that is under way. */
  readonly next?: { readonly id: string; readonly title: string };
}

/** Whether the project has a spec store. It costs one `stat`. */
export function hasStore({ world, project }: Scope): boolean {
  return world.files.stat(`${project.root()}/.claudetto/spec/changes`) !== null;
}

/** The open change that moved last. Nothing without one, or when the store cannot be read: `spec status` says why. */
export async function activeChange(scope: Scope): Promise<ActiveChange | undefined> {
  if (hasStore(scope)) return (await import("./active.ts")).readActive(scope);
}
