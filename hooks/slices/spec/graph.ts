/** What a change's packages wait for, and which of them can start. */
import { claimOf, claimsMeet } from "./owns.ts";
import { type Change, type Package, packageNamed } from "./store/change.ts";
import { isOpen } from "./store/log.ts";

const claims = new WeakMap<Package, string[][]>();

function claimsOf(pack: Package): string[][] {
  if (!claims.has(pack)) claims.set(pack, pack.owns.map(claimOf));
  return claims.get(pack)!;
}

/** An entry of the first package's `owns` that overlaps the second's. */
export function sharedPath(a: Package, b: Package): string | undefined {
  return a.owns[claimsOf(a).findIndex((mine) => claimsOf(b).some((theirs) => claimsMeet(mine, theirs)))];
}

/** The deps that are not done, each as "P1 (doing)". A canceled one never will be. */
export function unmetDeps(change: Change, pack: Package): string[] {
  return pack.deps.map((id) => ({ id, state: packageNamed(change, id)?.state ?? "missing" }))
    .filter(({ state }) => state !== "done").map(({ id, state }) => `${id} (${state})`);
}

/** The packages whose work is under way and not merged. */
export function underWay({ packages }: Change): Package[] {
  return packages.filter(({ state }) => state === "doing" || state === "verified" || state === "approved");
}

export function isBuilding({ state }: Pick<Change, "state">): boolean {
  return state === "planned" || state === "implementing";
}

export interface Queue {
  /** The packages that can start now, no two overlapping. */
  readonly ready: readonly Package[];
  /** Why each other planned package cannot. */
  readonly waiting: ReadonlyMap<Package, string>;
}

export function queueOf(change: Change): Queue {
  const ready: Package[] = [];
  const waiting = new Map<Package, string>();
  const busy = underWay(change);
  for (const pack of change.packages.filter(({ state }) => state === "planned")) {
    const why = isBuilding(change) ? obstacleOf(change, pack, [...busy, ...ready]) : "waits for the plan";
    if (why) waiting.set(pack, why);
    else ready.push(pack);
  }
  return { ready, waiting };
}

function obstacleOf(change: Change, pack: Package, rivals: readonly Package[]): string | undefined {
  if (pack.document.fault) return "its file cannot be read";
  const unmet = unmetDeps(change, pack);
  if (unmet.length > 0) return `waits for ${unmet.join(", ")}`;
  const rival = rivals.find((other) => sharedPath(pack, other));
  return rival && `shares ${sharedPath(pack, rival)} with ${rival.id}`;
}

export interface Overlap {
  readonly first: Package;
  readonly second: Package;
  readonly path: string;
}

/** Each pair of open packages that own the same path. */
export function overlapsOf({ packages }: Change): Overlap[] {
  const open = packages.filter(({ state }) => isOpen(state));
  return open.flatMap((first, i) =>
    open.slice(i + 1).flatMap((second) => {
      const path = sharedPath(first, second);
      return path ? [{ first, second, path }] : [];
    })
  );
}

/** Circles of deps, each as the ids from a package round to itself. */
export function cyclesOf(change: Change): string[][] {
  const cycles: string[][] = [];
  const seen = new Set<Package>();
  const trail: Package[] = [];
  const visit = (pack?: Package): void => {
    if (!pack) return;
    if (trail.includes(pack)) cycles.push([...trail.slice(trail.indexOf(pack)), pack].map(({ id }) => id));
    if (seen.has(pack)) return;
    seen.add(pack);
    trail.push(pack);
    for (const id of pack.deps) visit(packageNamed(change, id));
    trail.pop();
  };
  change.packages.forEach((pack) => visit(pack));
  return cycles;
}

/** For each blocked or canceled package, the open ones that wait for it, directly or through others. */
export function blockedChains(change: Change): { cause: Package; held: Package[] }[] {
  const open = change.packages.filter(({ state }) => isOpen(state));
  const needs = new Map(open.map((pack) => [pack, new Set(pack.deps.map((id) => packageNamed(change, id)))]));
  return change.packages.filter(({ state }) => state === "blocked" || state === "canceled").flatMap((cause) => {
    const chain = new Set([cause]);
    for (const link of chain) for (const pack of open) if (needs.get(pack)!.has(link)) chain.add(pack);
    return chain.size > 1 ? [{ cause, held: [...chain].slice(1) }] : [];
  });
}
