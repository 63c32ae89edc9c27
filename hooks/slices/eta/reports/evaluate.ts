/** Replays a history through the estimator that the hooks use, each turn from the earlier ones alone. */
import { groupBy, median, rounded } from "../figures.ts";
import { predict } from "../model/regression.ts";
import { learnTurn, nothingLearnt } from "../model/summary.ts";
import { type Phase, phaseAtFirstBash, timeLeft } from "../model/time_left.ts";
import { type Estimate, isFinished, isMain, type Turn } from "../turn.ts";
import type { Row, Sheet } from "./sheet.ts";

const STAGES = ["prompt", "first_edit", "first_bash"] as const;

/** A prediction of the seconds left at some stage of a turn, beside the truth. */
export interface Trial extends Estimate {
  stage: (typeof STAGES)[number];
  turn: Turn;
  actual: number;
}

export interface Evaluation {
  overall: Row[];
  by_category: Row[];
  by_category_and_model: Row[];
}

export function replay(turns: readonly Turn[]): Trial[] {
  const learnt = nothingLearnt();
  const trials: Trial[] = [];
  for (const turn of turns) {
    if (isMain(turn) && isFinished(turn) && turn.reliable && turn.seconds > 0) {
      const estimate = predict(learnt.model, turn);
      const later = (stage: Trial["stage"], elapsed: number | null, phase: Phase): void => {
        if (elapsed === null || elapsed >= turn.seconds) return;
        trials.push({
          stage,
          turn,
          actual: turn.seconds - elapsed,
          ...timeLeft(estimate, elapsed, phase, learnt.phases),
        });
      };
      trials.push({ stage: "prompt", turn, actual: turn.seconds, ...estimate });
      later("first_edit", turn.first_edit_seconds, "edit");
      later("first_bash", turn.first_bash_seconds, phaseAtFirstBash(turn));
    }
    learnTurn(learnt, turn);
  }
  return trials;
}

export function scoreOf(trials: readonly (Estimate & { actual: number })[]): Row {
  return {
    count: trials.length,
    median_log2_error: rounded(median(trials.map(({ p50, actual }) => Math.abs(Math.log2(p50 / actual)))), 3),
    median_error_rate: rounded(median(trials.map(({ p50, actual }) => Math.abs(p50 - actual) / actual)), 3),
    p80_coverage_rate: rounded(trials.filter(({ p80, actual }) => actual <= p80).length / trials.length, 3),
  };
}

export function evaluationOf(trials: readonly Trial[]): Evaluation {
  const scoresBy = (least: number, labelsOf: (turn: Turn) => Row): Row[] =>
    [...groupBy(trials, ({ turn }) => JSON.stringify(labelsOf(turn))).values()]
      .sort((a, b) => b.length - a.length)
      .flatMap((group) =>
        STAGES.flatMap((stage) => {
          const own = group.filter((trial) => trial.stage === stage);
          return own.length >= least ? { ...labelsOf(own[0].turn), stage, ...scoreOf(own) } : [];
        })
      );
  return {
    overall: scoresBy(1, () => ({})),
    by_category: scoresBy(3, ({ category }) => ({ category })),
    by_category_and_model: scoresBy(3, ({ category, model }) => ({ category, model })),
  };
}

export const HOW_TO_READ_SCORES = "A log2 error of 1 is a factor of two. Coverage should be near 80%.";

export function evaluationSheets({ overall, by_category, by_category_and_model }: Evaluation): Sheet[] {
  return [
    { title: "Time left, predicted from earlier turns alone", rows: overall, finding: HOW_TO_READ_SCORES },
    { title: "By category", rows: by_category },
    { title: "By category and model", rows: by_category_and_model },
  ].filter(({ rows }) => rows.length > 0);
}
