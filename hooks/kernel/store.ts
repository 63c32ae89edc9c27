/** Ways of using the store that slices share. */
import { quickHash } from "./hash.ts";
import type { StorePort } from "./ports/store.ts";

/** Any text as one part of a store name. A plain id stays as it is; other text cannot leak or leave its folder. */
export function storeKey(text: string): string {
  return /^[a-z0-9][a-z0-9_-]{0,63}$/.test(text) ? text : `_${quickHash(text)}`;
}

export function sessionFolder(sessionId: string): string {
  return `sessions/${storeKey(sessionId)}`;
}

/** True the first time that a session meets `subject`. */
export function firstTime(store: StorePort, session: string, subject: string): boolean {
  return store.claim(`${session}/once/${storeKey(subject)}`);
}

/** A small state folded from a log that never rotates. */
export interface Summary<State, Entry> {
  readonly log: string;
  /** Where the state is kept. Give it a new name when the state's shape changes: it is rebuilt from the log. */
  readonly name: string;
  empty(): State;
  /** May change `state` in place. */
  fold(state: State, entry: Entry): State;
}

/**
 * The state of a summary, caught up with its log. The saved state names the offset that it covers, so whichever of
 * two writers saves last, no entry is lost or counted twice.
 */
export function summarize<State, Entry>(store: StorePort, summary: Summary<State, Entry>): State {
  let saved = store.get<{ offset: number; state: State }>(summary.name);
  let fresh = store.records<Entry>(summary.log, saved?.offset ?? 0);
  if (saved && fresh.offset < saved.offset) {
    // The log was cut or deleted, so the state holds entries that are gone.
    saved = null;
    store.remove(summary.name);
    fresh = store.records<Entry>(summary.log, 0);
  }
  const state = fresh.records.reduce((state, entry) => summary.fold(state, entry), saved?.state ?? summary.empty());
  if (fresh.offset > (saved?.offset ?? 0)) store.put(summary.name, { offset: fresh.offset, state });
  return state;
}
