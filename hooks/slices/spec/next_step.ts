/** The next legal step, as a command to type. */
import { isBuilding, queueOf, unmetDeps } from "./graph.ts";
import type { Change, Package, Target } from "./store/change.ts";
import { isOpen } from "./store/log.ts";

export const SPEC = "claudetto spec";

export function nameOf({ change, pack }: Target): string {
  return `${change.id}/${pack.id}`;
}

/** Whether the package's last event was a failed verify or a rejection. */
export function needsDecision({ state, last }: Package): boolean {
  return state === "doing" && (last?.verify !== undefined || last?.verdict === "reject");
}

/** The branch of a package's last event. The log may be a stranger's, so only a name that a shell leaves alone. */
function branchOf({ last }: Package): string {
  return last?.branch ? ` ${/^\w[\w./-]*$/.test(last.branch) ? last.branch : "BRANCH"}` : "";
}

export function nextForPackage(target: Target): string {
  const { change, pack } = target;
  if (!isBuilding(change) || !isOpen(pack.state)) return nextForChange(change);
  const name = nameOf(target);
  if (pack.state === "verified") return `${SPEC} review ${name} approve|reject`;
  if (pack.state === "approved") return `${SPEC} merge ${name}${branchOf(pack)}`;
  if (needsDecision(pack)) return `${SPEC} implement ${name} --decision fix-code|revise-spec`;
  if (pack.state === "doing") return `${SPEC} verify ${name} [--in DIR]`;
  if (unmetDeps(change, pack).length > 0) return nextForChange(change);
  return `${SPEC} implement ${name}${pack.state === "blocked" ? " --note TEXT" : ""}`;
}

export function nextForChange(change: Change): string {
  const { id, state, packages } = change;
  if (state === "draft") return `${SPEC} specify ${id}`;
  if (state === "specified") return `${SPEC} plan ${id}`;
  if (state === "accepted") return `${SPEC} archive ${id}`;
  if (!isOpen(state)) return `${SPEC} specify NEW-ID`;
  if (!packages.some(({ state }) => isOpen(state))) return `${SPEC} accept ${id}`;
  const inState = (wanted: string): Package | undefined => packages.find(({ state }) => state === wanted);
  const pack = inState("approved") ?? inState("verified") ?? queueOf(change).ready[0] ?? inState("doing") ??
    packages.find((pack) => pack.state === "blocked" && unmetDeps(change, pack).length === 0);
  if (pack) return nextForPackage({ change, pack });
  return `${SPEC} ${packages.some(({ document }) => document.fault) ? "validate" : "deps"} ${id}`;
}
