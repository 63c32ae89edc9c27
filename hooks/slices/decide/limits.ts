export const MODEL = "jev-latest";

export const MIN_OPTIONS = 2;
export const MAX_OPTIONS = 255;
export const MAX_KEY_CHARS = 200;
/** The question, and each option's description. */
export const MAX_TEXT_CHARS = 4_000;
export const MAX_STATE_CHARS = 100_000;

/** A yes or no is unsure within this of even odds. */
export const UNSURE_MARGIN = 0.2;
/** A pick is unsure under this confidence. */
export const SURE_CONFIDENCE = 0.5;

export interface Patience {
  readonly totalMs: number;
  readonly tries: number;
  readonly tryMs: number;
  readonly backoffMs: number;
}

export const PATIENCE: Patience = { totalMs: 45_000, tries: 3, tryMs: 12_000, backoffMs: 1_000 };
/** The user's dialog waits for this one. */
export const DIALOG_PATIENCE: Patience = { totalMs: 3_000, tries: 1, tryMs: 3_000, backoffMs: 0 };

export const FALLBACK = { model: "haiku", maxTokens: 512, timeoutMs: 30_000 } as const;
