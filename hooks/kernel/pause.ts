/** A project's guards can be switched off until a set time. */
import type { Scope } from "./scope.ts";

interface Pause {
  readonly from: number;
  readonly until: number;
}

async function nameOf({ project }: Scope): Promise<string> {
  return `${await project.folder()}/pause`;
}

/** When the project's pause ends, or null if it is not paused. */
export async function pausedUntil(scope: Scope): Promise<number | null> {
  const pause = scope.world.store.get<Pause>(await nameOf(scope));
  if (!pause) return null;
  const now = scope.world.clock.now();
  // A clock that was set back must not stretch the pause.
  return now >= pause.from && now < pause.until ? pause.until : null;
}

/** Pauses the project's guards for `ms`, or ends the pause when that is 0. */
export async function setPause(scope: Scope, ms: number): Promise<void> {
  const { store, clock } = scope.world;
  const from = clock.now();
  if (ms > 0) store.put(await nameOf(scope), { from, until: from + ms } satisfies Pause);
  else store.remove(await nameOf(scope));
}

export function minutesLeft(until: number, { world }: Scope): number {
  return Math.ceil((until - world.clock.now()) / 60_000);
}
