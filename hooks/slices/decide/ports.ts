import type { Port } from "../../kernel/world.ts";
import type { Patience } from "./limits.ts";

export interface Choice {
  readonly key: string;
  readonly description?: string;
}

/** Without options, a question of yes or no. */
export interface Question {
  readonly question: string;
  readonly options?: readonly Choice[];
}

export interface Pick {
  readonly pick: string;
  readonly confidence: number;
  /** The highest first. */
  readonly probabilities: readonly { readonly key: string; readonly probability: number }[];
}

export type Answer = { readonly yes: number } | Pick;

export interface Failure {
  readonly cause: "no-key" | "invalid-key" | "no-balance" | "usage" | "failed";
  readonly detail: string;
}

export interface Jev {
  /** One answer for each question. The adapter reads the key itself, so that no captured case can hold it. */
  ask(url: string, state: string, questions: readonly Question[], patience: Patience): Promise<Answer[] | Failure>;
}

export const JEV: Port<Jev> = { name: "jev", online: ["ask"], load: () => import("../../adapters/jev.ts") };
