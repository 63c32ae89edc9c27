/** The usage limits that Claude Code last gave the status line. No hook payload holds them. */
import type { StorePort } from "../../kernel/ports/store.ts";

export const LIMIT_NAMES = ["five_hour", "seven_day", "spend_limit"] as const;

export interface Limit {
  /** From 0 to 100, and past that once a spend limit is exceeded. */
  readonly used_percentage: number;
  /** Seconds since 1970. */
  readonly resets_at?: number;
}

export interface UsageSample {
  /** When it was seen, in milliseconds since 1970. An unchanged sample is saved again every 5 minutes. */
  readonly at: number;
  readonly limits: Readonly<Partial<Record<(typeof LIMIT_NAMES)[number], Limit>>>;
}

/** Its name in the store. */
export const USAGE_SAMPLE = "usage";

/** Null until the status line has run for an account that has limits. */
export function usageSample(store: StorePort): UsageSample | null {
  return store.get<UsageSample>(USAGE_SAMPLE);
}
