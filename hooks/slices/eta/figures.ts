/** The arithmetic that hooks and reports share. */

/** The middle of some durations. */
export interface Spread {
  count: number;
  p25: number;
  median: number;
  p75: number;
}

export type Volatility = "low" | "medium" | "high";

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The quantile of at least one value, interpolated between neighbours. */
export function quantile(values: readonly number[], q: number): number {
  const sorted = Float64Array.from(values).sort();
  const at = (sorted.length - 1) * q;
  const below = sorted[Math.floor(at)];
  return below + (sorted[Math.ceil(at)] - below) * (at % 1);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function rounded(value: number, digits = 1): number {
  return Math.round(value * 10 ** digits) / 10 ** digits;
}

export function spreadOf(values: readonly number[]): Spread {
  const [p25, median, p75] = [0.25, 0.5, 0.75].map((q) => rounded(quantile(values, q)));
  return { count: values.length, p25, median, p75 };
}

/** The interquartile range as a share of the median. */
export function relativeSpread({ p25, median, p75 }: Spread): number {
  return median > 0 ? (p75 - p25) / median : 0;
}

export function volatilityOf(spread: Spread): Volatility {
  const ratio = relativeSpread(spread);
  return ratio < 0.5 ? "low" : ratio < 1.5 ? "medium" : "high";
}

/** A duration in one unit, as fits an estimate: "45s", "6m", "1.5h". Never "0s". */
export function roughly(seconds: number): string {
  if (seconds < 89.5) return `${Math.max(1, Math.round(seconds))}s`;
  return seconds < 5370 ? `${Math.round(seconds / 60)}m` : `${rounded(seconds / 3600)}h`;
}

/** "2m–6m". Ends that would read the same are given more exactly. */
export function roughRange(low: number, high: number): string {
  return [low, high].map(roughly(low) === roughly(high) && high - low >= 1 ? exactly : roughly).join("–");
}

/** A measured duration: "45s", "6m 10s", "1h 30m". */
export function exactly(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  const [size, large, small] = whole < 3600 ? [whole, "m", "s"] : [Math.round(whole / 60), "h", "m"];
  return `${Math.floor(size / 60)}${large}${size % 60 ? ` ${size % 60}${small}` : ""}`;
}

/** The items under each key, in the order of first appearance. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}
