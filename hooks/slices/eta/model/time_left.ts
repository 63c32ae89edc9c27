/** How long a running turn still needs, given that it has lasted so far. */
import { rounded } from "../figures.ts";
import type { Estimate, Turn } from "../turn.ts";

export type Phase = "explore" | "edit" | "validate" | "validate_failed" | "repair_loop";

/** What a project's turns have shown about the time left when a phase begins. */
interface PhaseRecord {
  turns: number;
  /** The logarithm of the factor that corrects the time left. */
  shift: number;
  /** By how much the corrected predictions have beaten the plain ones, in total log error. */
  gain: number;
}

export type PhaseRecords = Partial<Record<"edit" | "validate", PhaseRecord>>;

const ENOUGH_TURNS = 20;

/**
 * Durations are taken as log-logistic through the estimate's two points. Its heavy tail fits real turns: the longer
 * one has overrun, the more time it has left.
 */
function plainTimeLeft({ p50, p80 }: Estimate, elapsed: number): Estimate {
  const shape = Math.max(0.2, Math.log(p80 / p50) / Math.log(4));
  const oddsOfEnded = (elapsed / p50) ** (1 / shape);
  const left = (q: number): number => p50 * ((oddsOfEnded + q) / (1 - q)) ** shape - elapsed;
  return { p50: left(0.5), p80: left(0.8) };
}

/** The seconds left, never zero. The phase counts only where it has made this project's predictions better. */
export function timeLeft(estimate: Estimate, elapsed: number, phase: Phase, records: PhaseRecords): Estimate {
  const record = phase === "explore" ? undefined : records[phase === "edit" ? "edit" : "validate"];
  const factor = record && record.turns >= ENOUGH_TURNS && record.gain > 0 ? Math.exp(record.shift) : 1;
  const { p50, p80 } = plainTimeLeft(estimate, elapsed);
  return { p50: rounded(Math.max(1, p50 * factor)), p80: rounded(Math.max(1, p80 * factor)) };
}

/** The phase that a turn was in just after its first Bash call. */
export function phaseAtFirstBash({ first_edit_seconds: edit, first_bash_seconds: bash }: Turn): Phase {
  return edit !== null && bash !== null && bash >= edit ? "validate" : "explore";
}

/** Learns from a finished turn how much time was really left as each phase began. */
export function learnPhases(records: PhaseRecords, estimate: Estimate, turn: Turn): void {
  const validating = phaseAtFirstBash(turn) === "validate" ? turn.first_bash_seconds : null;
  for (const [phase, began] of [["edit", turn.first_edit_seconds], ["validate", validating]] as const) {
    if (began === null || began >= turn.seconds) continue;
    const { turns, shift, gain } = records[phase] ?? { turns: 0, shift: 0, gain: 0 };
    const error = Math.log(Math.max(1, turn.seconds - began) / Math.max(1, plainTimeLeft(estimate, began).p50));
    const step = Math.max(-1, Math.min(1, error - shift)) / Math.min(turns + 5, 50);
    records[phase] = {
      turns: turns + 1,
      shift: rounded(shift + step, 3),
      gain: rounded(gain + Math.abs(error) - Math.abs(error - shift), 3),
    };
  }
}
