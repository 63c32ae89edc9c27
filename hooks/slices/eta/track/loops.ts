import { groupBy } from "../figures.ts";
import type { ToolEvent, TurnEvent } from "./events.ts";

/** One error that a turn's commands keep giving. */
export interface Loop {
  fingerprint: string;
  error: string;
  times: number;
}

/** The errors that still stand, most frequent first. Once a command succeeds, the errors that it gave are solved. */
export function loopsIn(events: readonly TurnEvent[]): Loop[] {
  let failures: ToolEvent[] = [];
  for (const event of events) {
    if (event.kind !== "tool") continue;
    if (event.fingerprint) failures.push(event);
    if (event.failed) continue;
    const solved = failures.filter(({ subject }) => subject === event.subject).map(({ fingerprint }) => fingerprint);
    if (solved.length > 0) failures = failures.filter(({ fingerprint }) => !solved.includes(fingerprint));
  }
  return [...groupBy(failures, ({ fingerprint }) => fingerprint!)]
    .map(([fingerprint, same]) => ({ fingerprint, error: same.at(-1)!.error ?? "", times: same.length }))
    .sort((a, b) => b.times - a.times);
}
