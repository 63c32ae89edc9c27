/** How many agents may start, given the client's cap and how much of the usage limits is left. */
import { LIMIT_NAMES, type UsageSample } from "../statusline/api.ts";
import { DEFAULT_CONCURRENT_RUNS, PERCENT_PER_RUN, SAMPLE_FRESH_MS, STOP_AT_PERCENT } from "./limits.ts";

export interface Runs {
  readonly runs: number;
  readonly why: string;
  /** At 0, when the last of the spent limits resets, if that is known. */
  readonly until?: string;
}

const TITLES = { five_hour: "5-hour", seven_day: "7-day", spend_limit: "spend" } as const;

export function runsAt(now: number, sample: UsageSample | null, setting: string | null): Runs {
  const cap = /^\s*[1-9]\d*\s*$/.test(setting ?? "") ? Number(setting) : DEFAULT_CONCURRENT_RUNS;
  if (sample && now - sample.at > SAMPLE_FRESH_MS) {
    return { runs: 1, why: "the last usage sample is too old to go by" };
  }
  // An account without limits, such as an API key's, never has a sample.
  const bounds = LIMIT_NAMES.flatMap((name) => {
    const limit = sample?.limits[name];
    const resets = limit?.resets_at ? limit.resets_at * 1000 : Infinity;
    if (!limit || resets <= now) return [];
    const room = STOP_AT_PERCENT - limit.used_percentage;
    const runs = room > 0 ? Math.max(1, Math.floor(room / PERCENT_PER_RUN[name])) : 0;
    return [{ runs, resets, why: `${Math.round(limit.used_percentage)}% of the ${TITLES[name]} limit is used` }];
  });
  const [tightest] = bounds.sort((a, b) => a.runs - b.runs || b.resets - a.resets);
  if (!tightest || tightest.runs >= cap) return { runs: cap, why: `Claude Code runs at most ${cap} at once` };
  const { runs, why, resets } = tightest;
  return runs === 0 && resets < 8e15 ? { runs, why, until: new Date(resets).toISOString() } : { runs, why };
}
