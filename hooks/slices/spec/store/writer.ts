/** The only code that adds to a log. */
import { withField } from "../../../kernel/front_matter.ts";
import { redactValue } from "../../../kernel/redact.ts";
import { LOCK_WAIT_MS } from "../limits.ts";
import { JOURNAL } from "../ports.ts";
import type { Change } from "./change.ts";
import type { Document } from "./document.ts";
import { fold, type Move } from "./log.ts";
import { privateFile } from "./origin.ts";
import { LOG, sameId, type Store } from "./store.ts";

/** Runs `work` as the store's only writer. It must read the state that it acts on after this point. */
export async function exclusively<T>(store: Store, work: () => T | Promise<T>, waitMs = LOCK_WAIT_MS): Promise<T> {
  const { use } = store.world;
  const lock = privateFile(store, "lock");
  await use(JOURNAL).lock(lock, waitMs);
  try {
    return await work();
  } finally {
    await use(JOURNAL).unlock(lock);
  }
}

/** The lines of these moves. The log is committed, so secrets are masked. */
export function linesOf({ world }: Store, moves: readonly Move[]): string {
  const at = new Date(world.clock.now()).toISOString();
  return moves.map(({ package: id, state, ...evidence }) =>
    `${JSON.stringify({ at, package: id, state, ...redactValue(evidence) })}\n`
  ).join("");
}

/** Appends to the log in `dir`, which differs from the change's own only once its folder has moved. */
export function append(store: Store, change: Change, moves: readonly Move[], dir = change.dir): Promise<void> {
  return store.world.use(JOURNAL).append(store.path(`${dir}/${LOG}`), change.log().lead + linesOf(store, moves));
}

export async function record(store: Store, change: Change, moves: readonly Move[]): Promise<void> {
  await append(store, change, moves);
  copyStatuses(store, change, moves);
}

/** Brings each file's `status` in line with the log, also those that a killed command left behind. */
export function copyStatuses(store: Store, change: Change, moves: readonly Move[] = []): void {
  const { state, last } = fold([...change.log().events, ...moves]);
  const copy = ({ file, value, fault }: Document, status: string): void => {
    const text = fault || sameId(value("status"), status) ? null : store.read(file);
    const copied = text && withField(text, "status", status);
    if (copied && copied !== text) store.write(file, copied);
  };
  copy(change.document, state);
  for (const pack of change.packages) copy(pack.document, last.get(pack.id.toLowerCase())?.state ?? "planned");
}
