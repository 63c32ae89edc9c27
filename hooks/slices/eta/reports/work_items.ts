import { groupBy, rounded, sum } from "../figures.ts";
import { countersFrom, isFinished, isMain, type Turn } from "../turn.ts";

/** The turns of one piece of work, summed. Its other fields are its first turn's. */
export interface WorkItem extends Turn {
  turns: number;
}

/** The work that ran to its end on a sound clock, in order of start. Other durations would pull every figure down. */
export function workItemsOf(turns: readonly Turn[]): WorkItem[] {
  return [...groupBy(turns.filter(isMain), ({ work_item }) => work_item).values()]
    .filter((parts) => isFinished(parts.at(-1)!) && parts.every(({ reliable }) => reliable))
    .map((parts) => ({
      ...parts[0],
      ...countersFrom((name) => sum(parts.map((turn) => turn[name]))),
      seconds: rounded(sum(secondsOf(parts)), 3),
      model: parts.at(-1)!.model,
      turns: parts.length,
    }));
}

export function secondsOf(turns: readonly Turn[]): number[] {
  return turns.map(({ seconds }) => seconds);
}

/** The groups of at least `least` turns, largest first. */
export function groupsOf<T extends Turn>(turns: readonly T[], keyOf: (turn: T) => string, least = 1): [string, T[]][] {
  return [...groupBy(turns, keyOf)].filter(([, group]) => group.length >= least).sort((a, b) =>
    b[1].length - a[1].length
  );
}

export function byCategory<T extends Turn>(turns: readonly T[], least = 1): [string, T[]][] {
  return groupsOf(turns, ({ category }) => category, least);
}
