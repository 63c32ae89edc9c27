/** All that a hook knows of a project's history. Its size does not grow with the history. */
import { rounded, type Spread, spreadOf } from "../figures.ts";
import { RECENT } from "../limits.ts";
import { type Category, isFinished, isMain, isTurn, keptEstimate, type Turn } from "../turn.ts";
import { emptyModel, learn, type Model, predict } from "./regression.ts";
import { learnPhases, type PhaseRecords } from "./time_left.ts";

export interface Tally {
  /** Finished turns. */
  count: number;
  /** The latest of their durations. */
  recent: number[];
  /** Estimates whose upper end held, and those that were overrun. */
  hits: number;
  misses: number;
}

export interface Learnt {
  model: Model;
  phases: PhaseRecords;
  /** The model of the latest turn: the best guess for a session that has not named its own. */
  lastModel: string | null;
  tallies: Partial<Record<Category | "all", Tally>>;
}

export function nothingLearnt(): Learnt {
  return { model: emptyModel(), phases: {}, lastModel: null, tallies: {} };
}

export function tallyOf({ tallies }: Learnt, name: Category | "all"): Tally {
  return tallies[name] ?? { count: 0, recent: [], hits: 0, misses: 0 };
}

/** The spread of a tally's latest durations, with the count of them all. */
export function spreadOfTally({ count, recent }: Tally): Spread {
  return { ...spreadOf(recent), count };
}

/** Whether so many estimates were overrun that showing another would mislead. */
export function isMuted({ hits, misses }: Pick<Tally, "hits" | "misses">): boolean {
  return hits + misses >= 10 && misses > hits;
}

/** Adds one line of the history. Only the main agent's turns with a sound clock teach anything. */
export function learnTurn(learnt: Learnt, turn: Turn): Learnt {
  if (!isTurn(turn) || !isMain(turn) || !turn.reliable) return learnt;
  const finished = isFinished(turn);
  const kept = keptEstimate(turn);
  for (const name of ["all", turn.category] as const) {
    const tally = learnt.tallies[name] = tallyOf(learnt, name);
    if (kept !== null) tally[kept ? "hits" : "misses"]++;
    if (!finished) continue;
    tally.count++;
    if (tally.recent.push(rounded(turn.seconds)) > RECENT) tally.recent.shift();
  }
  if (finished && turn.first_edit_seconds !== null) learnPhases(learnt.phases, predict(learnt.model, turn), turn);
  learn(learnt.model, turn, finished);
  learnt.lastModel = turn.model ?? learnt.lastModel;
  return learnt;
}
