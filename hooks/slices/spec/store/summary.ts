/** What a long log folds to, kept in the data folder, so that the board and the status line need not read it again. */
import { storeKey } from "../../../kernel/store.ts";
import { SUMMARIZED_FROM_BYTES } from "../limits.ts";
import { type ChangeState, fold, type Move, scanLog } from "./log.ts";
import type { Store } from "./store.ts";

export interface Summary {
  readonly state: ChangeState;
  /** Each package's last event. */
  readonly last: readonly Move[];
  /** When the last event was, in milliseconds since 1970. */
  readonly movedAt: number;
  readonly torn?: number;
}

function summarize(file: string, text: string): Summary {
  const latest = new Map<string | undefined, Move>();
  let at = "";
  const torn = scanLog(file, text, (event) => {
    latest.set(event.package?.toLowerCase(), event);
    at = event.at;
  });
  const { state, last } = fold([...latest.values()]);
  return { state, last: [...last.values()], movedAt: Date.parse(at) || 0, torn };
}

/** Git may replace a log with any other, so a summary holds only for the very size and time that it was made from. */
export function summaryOf(store: Store, file: string, read: () => string): Summary {
  const path = store.path(file);
  const { size = 0, mtimeMs } = store.world.files.stat(path) ?? {};
  if (size < SUMMARIZED_FROM_BYTES) return summarize(file, read());
  const [name, stamp] = [`spec/${storeKey(path)}`, `${size} ${mtimeMs} ${path}`];
  const saved = store.world.store.get<Summary & { stamp: string }>(name);
  if (saved?.stamp === stamp) return saved;
  const summary = summarize(file, read());
  try {
    store.world.store.put(name, { ...summary, stamp });
  } catch {
    // Without a data folder it is only slower.
  }
  return summary;
}
