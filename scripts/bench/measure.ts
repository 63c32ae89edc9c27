import type { Subject } from "./suite.ts";

export interface Figures {
  readonly name: string;
  readonly runs: number;
  readonly medianMs: number;
  readonly p95Ms: number;
  readonly peakKb: number | null;
}

function quantile(sorted: readonly number[], q: number): number {
  return sorted[Math.min(sorted.length - 1, Math.floor(q * sorted.length))];
}

export function median(values: readonly number[]): number {
  return quantile(values.toSorted((a, b) => a - b), 0.5);
}

/** Times the subjects in turns, each round starting one further on, so that a busy spell hits them all alike. */
export async function measure(subjects: readonly Subject[], rounds: number): Promise<Figures[]> {
  const times = subjects.map((): number[] => []);
  // Round 0 warms the caches, and does not count.
  for (let round = 0; round <= rounds; round++) {
    for (const step of subjects.keys()) {
      const i = round === 0 ? step : (step + round) % subjects.length;
      if (round > (subjects[i].runs ?? rounds)) continue;
      await subjects[i].before?.();
      const start = performance.now();
      const own = await subjects[i].run() as { ms?: number } | undefined;
      if (round > 0) times[i].push(own?.ms ?? performance.now() - start);
    }
  }
  const figures: Figures[] = [];
  for (const [i, { name, before, peakKb, minus }] of subjects.entries()) {
    const other = minus ? median(times[subjects.findIndex(({ name }) => name === minus)]) : 0;
    const sorted = times[i].map((ms) => ms - other).sort((a, b) => a - b);
    await before?.();
    const peak = await peakKb?.() ?? null;
    figures.push({
      name,
      runs: sorted.length,
      medianMs: quantile(sorted, 0.5),
      p95Ms: quantile(sorted, 0.95),
      peakKb: peak,
    });
  }
  return figures;
}
