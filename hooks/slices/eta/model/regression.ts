/**
 * An online Bayesian regression on the logarithm of a turn's duration. Each weight has a variance of its own and no
 * covariance, so an update touches only the weights that the prompt used, and a rare word learns faster than a common
 * one.
 */
import { rounded } from "../figures.ts";
import { FEATURE_CHARS, RECENT, SESSIONS_REMEMBERED } from "../limits.ts";
import type { Estimate, Opening, Turn } from "../turn.ts";
import { slotOf, SLOTS } from "./features.ts";
import { PRIOR, type Prior, TYPICAL_SECONDS } from "./prior.ts";

/** What a prediction rests on. */
export type Situation = Pick<Opening, "features" | "prompt_chars" | "session" | "model">;

interface SessionSoFar {
  session: string;
  turns: number;
  /** The sum of its turns' log durations. */
  total: number;
  last: number;
  lastToolCalls: number;
}

export interface Model {
  /** How far each weight has moved from the prior, in thousandths of its first standard deviation. */
  weights: number[];
  /** How much of each weight's first variance is gone, in thousandths. Whole numbers keep the summary small. */
  certainty: number[];
  /** The latest errors of the log duration, each of a prediction made before its turn was learnt. */
  errors: number[];
  sessions: SessionSoFar[];
}

const SCALE = 1000;
const NAMED = Object.keys(PRIOR);
/** The first standard deviation of each kind of weight. */
const DEVIATION = { constant: 0.5, named: 0.14, words: 0.55, openings: [0.25, 0.32, 0.45], model: 0.17 };
/** A larger error counts as this one, so that no single turn can move the model far. */
const LARGEST_ERROR = 1;
/** The 80% point of the error, until a project has enough errors of its own. */
const FIRST_MARGIN = 1;
const ENOUGH_ERRORS = 10;

export function emptyModel(): Model {
  const zeros = (): number[] => new Array(SLOTS + NAMED.length).fill(0);
  return { weights: zeros(), certainty: zeros(), errors: [], sessions: [] };
}

/** The scale that the model works on: 0 for a typical turn. */
export function logDuration(seconds: number): number {
  return Math.log(Math.max(1, seconds) / TYPICAL_SECONDS);
}

function within(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

/** The inputs that have a name, and so a prior weight. Those that are left out are 0. */
export function namedInputs(model: Model, { features, prompt_chars, session }: Situation): Record<string, number> {
  const earlier = model.sessions.find((known) => known.session === session);
  return {
    ...Object.fromEntries(features.signs.map((sign) => [sign, 1])),
    constant: 1,
    length: Math.log1p(Math.min(prompt_chars, FEATURE_CHARS)) - 4,
    long: Number(prompt_chars >= FEATURE_CHARS),
    ...earlier
      ? {
        last_duration: earlier.last,
        last_tool_calls: Math.log1p(earlier.lastToolCalls) - 1.5,
        last_was_talk: Number(earlier.lastToolCalls === 0),
        session_pace: earlier.total / (earlier.turns + 3),
      }
      : { first_turn: 1 },
  };
}

/** The predicted log duration, and each weight's slot and input. */
function weigh(model: Model, situation: Situation, prior: Prior): { center: number; inputs: [number, number][] } {
  const named = namedInputs(model, situation);
  const { words, openings } = situation.features;
  const inputs: [number, number][] = [];
  const add = (slot: number, input: number): unknown => input && slot in model.weights && inputs.push([slot, input]);
  NAMED.forEach((name, i) =>
    add(SLOTS + i, named[name] * (name === "constant" ? DEVIATION.constant : DEVIATION.named))
  );
  words.forEach((slot) => add(slot, DEVIATION.words / Math.sqrt(words.length)));
  openings.forEach((slot, i) => add(slot, DEVIATION.openings[i]));
  if (situation.model) add(slotOf(`model ${situation.model}`), DEVIATION.model);
  const start = NAMED.reduce((total, name) => total + prior[name] * (named[name] ?? 0), 0);
  return {
    center: inputs.reduce((total, [slot, input]) => total + model.weights[slot] / SCALE * input, start),
    inputs,
  };
}

/** How far above the median the 80% bound lies: a conformal quantile of the latest errors. */
function margin({ errors }: Model): number {
  if (errors.length < ENOUGH_ERRORS) return FIRST_MARGIN;
  return Math.max(0.1, Float64Array.from(errors).sort()[Math.ceil((errors.length + 1) * 0.8) - 1]);
}

export function predict(model: Model, situation: Situation, prior = PRIOR): Estimate {
  const p50 = Math.max(1, TYPICAL_SECONDS * Math.exp(weigh(model, situation, prior).center));
  return { p50: rounded(p50), p80: rounded(p50 * Math.exp(margin(model))) };
}

/** Learns a turn. One that was cut short only teaches that such turns take at least this long. */
export function learn(
  model: Model,
  turn: Situation & Pick<Turn, "seconds" | "tool_calls">,
  finished: boolean,
  prior = PRIOR,
): void {
  const { center, inputs } = weigh(model, turn, prior);
  const actual = logDuration(turn.seconds);
  const error = actual - center;
  if (finished || error > 0) {
    const varianceOf = (slot: number): number => 1 - model.certainty[slot] / SCALE;
    const noise = Math.max(1, Math.abs(error) / LARGEST_ERROR);
    const total = inputs.reduce((total, [slot, input]) => total + varianceOf(slot) * input ** 2, noise);
    for (const [slot, input] of inputs) {
      const gain = varianceOf(slot) * input;
      model.weights[slot] += Math.round(SCALE * gain * error / total);
      // Rounding stops a variance from reaching 0, so the model keeps following a project that changes.
      model.certainty[slot] += Math.round(SCALE * gain ** 2 / total);
    }
  }
  if (!finished) return;
  model.errors = [...model.errors.slice(1 - RECENT), rounded(error, 2)];
  remember(model, turn.session, rounded(within(actual, 2.5), 2), turn.tool_calls);
}

function remember(model: Model, session: string, last: number, lastToolCalls: number): void {
  const earlier = model.sessions.find((known) => known.session === session);
  const [turns, total] = [(earlier?.turns ?? 0) + 1, rounded((earlier?.total ?? 0) + last, 2)];
  model.sessions = model.sessions.filter((known) => known !== earlier).slice(1 - SESSIONS_REMEMBERED);
  model.sessions.push({ session, turns, total, last, lastToolCalls });
}
