/** Whether a project's live events are being captured. Every hook asks, so the usual answer costs one look-up. */
import type { Scope } from "../hooks/kernel/scope.ts";
import { storeKey } from "../hooks/kernel/store.ts";

/** Where a project keeps its own cases. */
export const OWN_CASES = ".claude/lab";

/** The project's folder of cases: the nearest from where the work began up to the work tree's top. */
export function ownCasesFolder({ world, project }: Scope): string {
  const found = world.files.nearest(project.dir(), [OWN_CASES], world.files.checkout(project.dir())?.root);
  return found && found !== `${world.env.places().claude}/lab` ? found : `${project.root()}/${OWN_CASES}`;
}

function nameOf({ world, project }: Scope): string {
  return `capture/${storeKey(world.files.realPath(project.root()))}`;
}

export function isCapturing(scope: Scope): boolean {
  const { store, clock } = scope.world;
  return (store.get<number>("capture/until") ?? 0) > clock.now() &&
    (store.get<number>(nameOf(scope)) ?? 0) > clock.now();
}

/** Captures the project's events for `ms` from now. 0 ends it. */
export function setCapturing(scope: Scope, ms: number): void {
  const { store, clock } = scope.world;
  store.put(nameOf(scope), clock.now() + ms);
  store.put("capture/until", Math.max(store.get<number>("capture/until") ?? 0, clock.now() + ms));
}
