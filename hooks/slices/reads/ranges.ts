import type { Range } from "./ports.ts";

/** The stretch of joined ranges that holds all of `wanted`, if there is one. Adjacent ranges join. */
export function stretchOver([first, last]: Range, ranges: readonly Range[]): Range | undefined {
  const stretches: [number, number][] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const open = stretches.at(-1);
    if (open && from <= open[1] + 1) open[1] = Math.max(open[1], to);
    else stretches.push([from, to]);
  }
  return stretches.find(([from, to]) => from <= first && last <= to);
}
