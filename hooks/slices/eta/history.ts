/** A project's history in the store. `folder` is the project's store folder. */
import type { StorePort } from "../../kernel/ports/store.ts";
import { summarize } from "../../kernel/store.ts";
import { type Learnt, learnTurn, nothingLearnt } from "./model/summary.ts";
import { isTurn, type Turn } from "./turn.ts";

export interface History {
  /** In order of start. */
  turns: Turn[];
  /** Lines that were torn, or were no turns. */
  skipped: number;
}

export function turnsLog(folder: string): string {
  return `${folder}/eta/turns`;
}

/** What the history has taught. This is all that a hook reads of it. */
export function learntIn(store: StorePort, folder: string): Learnt {
  return summarize(store, {
    log: turnsLog(folder),
    name: `${folder}/eta/summary`,
    empty: nothingLearnt,
    fold: learnTurn,
  });
}

/** Adds turns and learns them at once, so that the next prompt has nothing to catch up on. */
export function addTurns(store: StorePort, folder: string, turns: readonly Turn[]): void {
  store.append(turnsLog(folder), turns);
  learntIn(store, folder);
}

export function historyIn(store: StorePort, folder: string): History {
  const { records, skipped } = store.records(turnsLog(folder));
  const valid = (records as object[]).filter(isTurn);
  // Two imports that run at once may each add the same turn.
  const turns = [...new Map(valid.map((turn) => [turn.id, turn])).values()];
  turns.sort((a, b) => a.started_at < b.started_at ? -1 : Number(a.started_at > b.started_at));
  return { turns, skipped: skipped + records.length - valid.length };
}
