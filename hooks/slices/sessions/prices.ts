/** API list prices, as the tested Claude Code release reckons them. */
import { claudeModel } from "../../kernel/model.ts";

/** In dollars per million tokens. Output and cache writes are multiples of `input`. */
export interface Price {
  readonly input: number;
  readonly cacheRead: number;
  /** The context window that Claude Code gives the model by default. */
  readonly window: number;
  /** What fast mode multiplies every price by. */
  readonly fast?: number;
  /** A request of more than `above` tokens costs `times` as much. */
  readonly long?: { readonly above: number; readonly times: number };
}

export const TIMES_INPUT = { output: 5, cacheWrite: 1.25, cacheWriteHour: 2 } as const;
export const SMALL_WINDOW = 200_000;
export const LARGE_WINDOW = 1_000_000;

const PRICES: readonly [models: string, price: Price][] = [
  ["fable-5 mythos-5", { input: 10, cacheRead: 1, window: LARGE_WINDOW }],
  ["fable-5-1 mythos-5-1", { input: 10, cacheRead: 0.25, window: LARGE_WINDOW }],
  ["fable-5-2 mythos-5-2", { input: 8, cacheRead: 0.2, window: LARGE_WINDOW }],
  ["opus-5-5 opus-5-6", { input: 4, cacheRead: 0.2, window: LARGE_WINDOW, fast: 2 }],
  ["opus-4-8 opus-5", { input: 5, cacheRead: 0.5, window: LARGE_WINDOW, fast: 2 }],
  ["opus-4-7", { input: 5, cacheRead: 0.5, window: LARGE_WINDOW, fast: 6 }],
  ["opus-4-5 opus-4-6", { input: 5, cacheRead: 0.5, window: SMALL_WINDOW, fast: 6 }],
  ["opus-4 opus-4-1", { input: 15, cacheRead: 1.5, window: SMALL_WINDOW }],
  ["sonnet-5-5", { input: 2, cacheRead: 0.1, window: LARGE_WINDOW }],
  ["sonnet-5", { input: 2, cacheRead: 0.2, window: LARGE_WINDOW }],
  ["sonnet-4-6 sonnet-4-5 sonnet-4 3-7-sonnet 3-5-sonnet", { input: 3, cacheRead: 0.3, window: SMALL_WINDOW }],
  ["haiku-5-5", { input: 0.1, cacheRead: 0.01, window: LARGE_WINDOW, long: { above: 100_000, times: 5 } }],
  ["haiku-4-5", { input: 1, cacheRead: 0.1, window: SMALL_WINDOW }],
  ["3-5-haiku", { input: 0.8, cacheRead: 0.08, window: SMALL_WINDOW }],
];

/** Null for a model that is not listed: its tokens count, and its cost is not guessed. */
export function priceOf(model: string): Price | null {
  const name = claudeModel(model)?.slice("claude-".length) ?? "";
  return PRICES.find(([models]) => models.split(" ").includes(name))?.[1] ?? null;
}
