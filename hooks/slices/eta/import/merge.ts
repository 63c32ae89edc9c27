import { groupBy } from "../figures.ts";
import { isMain, type Turn } from "../turn.ts";

/** A hook and a transcript stamp the same prompt a moment apart. */
const SAME_START_MS = 5_000;

/** Whether two sources saw the same turn. The later one may be a part of the earlier, such as a message sent during it. */
function isSameTurn(a: Turn, b: Turn): boolean {
  if (a.source === b.source || !isMain(a) || !isMain(b)) return false;
  const [first, second] = a.started_at <= b.started_at ? [a, b] : [b, a];
  const start = Date.parse(second.started_at);
  return start <= Date.parse(first.started_at) + SAME_START_MS || start < Date.parse(first.ended_at) - SAME_START_MS;
}

/** Those of `found` that the history does not hold yet, in order of start. Of two finds of one turn, the first counts. */
export function newTurns(known: readonly Turn[], found: readonly Turn[]): Turn[] {
  const ids = new Set(known.map(({ id }) => id));
  const sessions = groupBy(known, ({ session }) => session);
  const fresh: Turn[] = [];
  // A resumed session's transcript repeats earlier turns, so one turn may be found under several sessions.
  for (const [id, copies] of groupBy(found, ({ id }) => id)) {
    const isSeen = (copy: Turn): boolean => (sessions.get(copy.session) ?? []).some((other) => isSameTurn(copy, other));
    if (!ids.has(id) && !copies.some(isSeen)) fresh.push(copies[0]);
    for (const copy of copies) sessions.get(copy.session)?.push(copy) ?? sessions.set(copy.session, [copy]);
  }
  return fresh.sort((a, b) => Date.parse(a.started_at) - Date.parse(b.started_at));
}
