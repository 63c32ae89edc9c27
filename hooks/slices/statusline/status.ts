/** Reads the JSON that Claude Code gives the status line. A field of another type counts as absent. */
import type { StorePort } from "../../kernel/ports/store.ts";
import { type Fields, isFields, textOf } from "../../kernel/values.ts";
import { LIMIT_NAMES, USAGE_SAMPLE, type UsageSample, usageSample } from "./api.ts";
import { SAMPLE_REFRESH_MS } from "./limits.ts";

export function at(status: Fields, path: string): unknown {
  return path.split(".").reduce<unknown>((value, key) => isFields(value) ? value[key] : undefined, status);
}

export function textAt(status: Fields, path: string): string | undefined {
  return textOf(at(status, path)) || undefined;
}

export function amountAt(status: Fields, path: string): number | undefined {
  const value = at(status, path);
  return typeof value === "number" && value >= 0 && value < Infinity ? value : undefined;
}

export function limitsIn(status: Fields): UsageSample["limits"] {
  return Object.fromEntries(LIMIT_NAMES.flatMap((name) => {
    const [used_percentage, resets_at] = ["used_percentage", "resets_at"]
      .map((field) => amountAt(status, `rate_limits.${name}.${field}`));
    return used_percentage === undefined ? [] : [[name, { used_percentage, resets_at }]];
  }));
}

export function saveUsage(store: StorePort, status: Fields, now: number): void {
  const limits = limitsIn(status);
  if (Object.keys(limits).length === 0) return;
  const saved = usageSample(store);
  const fresh = saved && Math.abs(now - saved.at) < SAMPLE_REFRESH_MS;
  if (fresh && JSON.stringify(saved.limits) === JSON.stringify(limits)) return;
  store.put(USAGE_SAMPLE, { at: now, limits } satisfies UsageSample);
}
