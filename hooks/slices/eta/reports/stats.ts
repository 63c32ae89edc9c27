/** Durations and hit rates per category. */
import { mean, median, rounded, spreadOf, sum, volatilityOf } from "../figures.ts";
import { isMuted } from "../model/summary.ts";
import { isMain, keptEstimate, type Turn } from "../turn.ts";
import type { Row } from "./sheet.ts";
import { byCategory, secondsOf } from "./work_items.ts";

export function medianSeconds(turns: readonly Turn[]): number | null {
  return turns.length > 0 ? rounded(median(secondsOf(turns))) : null;
}

export function meanOf(turns: readonly Turn[], read: (turn: Turn) => number): number {
  return rounded(mean(turns.map(read)));
}

export function statsRows(items: readonly Turn[]): Row[] {
  return byCategory(items).map(([category, group]) => {
    const spread = spreadOf(secondsOf(group));
    return {
      category,
      count: group.length,
      median_seconds: spread.median,
      p25_seconds: spread.p25,
      p75_seconds: spread.p75,
      volatility: volatilityOf(spread),
      mean_tool_calls: meanOf(group, ({ tool_calls }) => tool_calls),
    };
  });
}

/** What some turns add up to, finished or not. */
export function totalsOf(turns: readonly Turn[]): Row {
  const total = (read: (turn: Turn) => number): number => rounded(sum(turns.map(read)));
  return {
    turns: turns.length,
    work_seconds: total(({ seconds }) => seconds),
    wait_seconds: total(({ wait_seconds }) => wait_seconds),
    tool_calls: total(({ tool_calls }) => tool_calls),
    files_changed: total(filesChanged),
    errors: total(({ errors }) => errors),
  };
}

export function filesChanged({ files_edited, files_created }: Turn): number {
  return files_edited + files_created;
}

export function hitRate(hits: number, misses: number): number | null {
  return hits + misses > 0 ? rounded(hits / (hits + misses), 3) : null;
}

/** How the estimates that were given held up: a hit is a turn that ended within the upper end. */
export function accuracyRows(turns: readonly Turn[]): Row[] {
  return byCategory(turns.filter((turn) => isMain(turn) && keptEstimate(turn) !== null)).map(([category, group]) => {
    const hits = group.filter(keptEstimate).length;
    const misses = group.length - hits;
    return { category, hits, misses, hit_rate: hitRate(hits, misses), muted: isMuted({ hits, misses }) };
  });
}
