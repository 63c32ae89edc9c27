/** A run is the calls of one main session, or of one subagent. */
import type { Scans } from "../../../adapters/scan_cache.ts";
import { type Price, priceOf } from "../prices.ts";
import { distinctCalls } from "./distinct.ts";
import { COLUMNS, type Facts, FLAGS, MODEL, SIDECHAIN, TIME } from "./rows.ts";
import { Tally } from "./tally.ts";

export interface Run {
  readonly transcript: string;
  /** Null for a main session. */
  readonly agent: string | null;
  /** Most calls first. */
  readonly models: readonly { readonly model: string; readonly tally: Tally }[];
  readonly tally: Tally;
}

/** The runs with a call at or after `since`, each with only those calls. */
export function runsOf(scans: Scans<Facts>, since: number): Run[] {
  const { rows, counts } = distinctCalls(Array.from(scans.values(), ({ numbers }) => numbers));
  const names = new Set([...scans.values()].flatMap(({ facts }) => facts.models));
  const prices = new Map<string, Price | null>(Array.from(names, (model) => [model, priceOf(model)]));
  const runs: Run[] = [];
  let at = 0;
  for (const [transcript, { numbers, facts }] of scans) {
    const priced = facts.models.map((model) => prices.get(model)!);
    const [main, side] = [0, SIDECHAIN].map(() => facts.models.map((model) => ({ model, tally: new Tally() })));
    for (const end = at + numbers.length; at < end; at += COLUMNS) {
      if (!counts[at / COLUMNS] || rows[at + TIME] < since) continue;
      const delegated = facts.agent !== null || rows[at + FLAGS] & SIDECHAIN;
      (delegated ? side : main)[rows[at + MODEL]].tally.add(rows, at, priced[rows[at + MODEL]]);
    }
    for (const [agent, all] of [[null, main], [facts.agent ?? "subagent", side]] as const) {
      const models = all.filter(({ tally }) => tally.calls > 0).sort((a, b) => b.tally.calls - a.tally.calls);
      if (models.length > 0) {
        runs.push({
          transcript,
          agent,
          models,
          tally: Tally.of(models.map(({ tally }) => tally)),
        });
      }
    }
  }
  return runs;
}
