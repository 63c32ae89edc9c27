/** Which events may follow which. The gates write no others, so any other was written by hand or by a merge. */
import { isBuilding } from "./graph.ts";
import type { ChangeState, Log, Move, PackageState } from "./store/log.ts";

const CHANGE_MOVES: Readonly<Record<ChangeState, readonly ChangeState[]>> = {
  draft: ["draft", "specified", "canceled"],
  specified: ["planned", "canceled"],
  planned: ["implementing", "accepted", "canceled"],
  implementing: ["accepted", "canceled"],
  accepted: ["archived"],
  archived: [],
  canceled: [],
};

const PACKAGE_MOVES: Readonly<Record<PackageState, readonly PackageState[]>> = {
  planned: ["planned", "doing", "blocked", "canceled"],
  doing: ["doing", "verified", "blocked", "canceled"],
  verified: ["approved", "doing", "blocked", "canceled"],
  approved: ["done", "blocked", "canceled"],
  blocked: ["doing", "blocked", "canceled"],
  done: [],
  canceled: [],
};

export function historyFaults(file: string, { events, lines }: Log): string[] {
  let change: ChangeState = "draft";
  const packages = new Map<string, PackageState>();
  const faultOf = ({ package: id, state }: Move): string | undefined => {
    if (!id) {
      const from = change;
      change = state as ChangeState;
      return CHANGE_MOVES[from].includes(change) ? undefined : `the change goes from ${from} to ${state}`;
    }
    const from = packages.get(id.toLowerCase()) ?? "planned";
    packages.set(id.toLowerCase(), state as PackageState);
    if (!PACKAGE_MOVES[from].includes(state as PackageState)) return `${id} goes from ${from} to ${state}`;
    const allowed = isBuilding({ state: change }) || state === "planned" || state === "canceled";
    return allowed ? undefined : `${id} becomes ${state} while the change is ${change}`;
  };
  return events.flatMap((event, i) => {
    const fault = faultOf(event);
    return fault ? [`${file}:${lines[i]}: ${fault}, which no command does`] : [];
  });
}
