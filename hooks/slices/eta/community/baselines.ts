/** Other people's durations, as `compare` last fetched them. A hook reads only this cache. */
import type { StorePort } from "../../../kernel/ports/store.ts";
import { isFields } from "../../../kernel/values.ts";
import { rounded } from "../figures.ts";
import { repoIn } from "../repo.ts";
import { type Category, type Estimate, isAmount, isCategory, modelName } from "../turn.ts";

export interface Baseline {
  task_type: Category;
  project_loc_bucket: string | null;
  model: string | null;
  sample_count: number;
  median_seconds: number;
  p25_seconds: number;
  p75_seconds: number;
  p90_seconds: number;
  computed_at: string | null;
}

export interface CachedBaselines {
  /** The server that they came from. */
  url: string;
  fetched_at: number;
  rows: Baseline[];
}

export const BASELINES = "eta/baselines";
/** On a normal curve, the 80th percentile lies this far from the 75th to the 90th. */
const P80_SHARE = 0.275;

/** A server's row, if it holds figures that an estimate can rest on. */
export function baselineFrom(row: unknown): Baseline | undefined {
  if (!isFields(row) || !isCategory(row.task_type)) return;
  const figures = [row.p25_seconds, row.median_seconds, row.p75_seconds, row.p90_seconds].map(Number);
  const sample_count = Number(row.sample_count);
  if (!isAmount(sample_count) || !figures.every((figure, i) => isAmount(figure) && figure >= (figures[i - 1] ?? 0.1))) {
    return;
  }
  const [p25_seconds, median_seconds, p75_seconds, p90_seconds] = figures;
  const text = (value: unknown): string | null => typeof value === "string" ? value.slice(0, 100) : null;
  return {
    task_type: row.task_type,
    project_loc_bucket: text(row.project_loc_bucket),
    model: modelName(row.model),
    ...{ sample_count, median_seconds, p25_seconds, p75_seconds, p90_seconds },
    computed_at: text(row.computed_at),
  };
}

/** The narrowest row that fits: by type, size and model, then type and model, type and size, and type alone. */
export function matchBaseline(
  rows: readonly Baseline[],
  category: Category,
  size: string | null,
  model: string | null,
): Baseline | undefined {
  const own = rows.filter(({ task_type }) => task_type === category);
  return [[size, model], [null, model], [size, null], [null, null]]
    .map(([size, model]) => own.find((row) => row.project_loc_bucket === size && row.model === model))
    .find(Boolean);
}

export function cachedEstimate(
  store: StorePort,
  folder: string,
  category: Category,
  model: string | null,
): Estimate | undefined {
  const cached = store.get<CachedBaselines>(BASELINES);
  const row = cached && matchBaseline(cached.rows, category, repoIn(store, folder)?.loc_bucket ?? null, model);
  if (!row) return;
  return { p50: row.median_seconds, p80: rounded(row.p75_seconds * (row.p90_seconds / row.p75_seconds) ** P80_SHARE) };
}
