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
  return found.filter((turn) => {
    const others = sessions.get(turn.session) ?? [];
    const seen = ids.has(turn.id) || others.some((other) => isSameTurn(turn, other));
    ids.add(turn.id);
    if (seen) return false;
    others.push(turn);
    sessions.set(turn.session, others);
    return true;
  }).sort((a, b) => Date.parse(a.started_at) - Date.parse(b.started_at));
}
