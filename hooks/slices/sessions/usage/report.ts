/** The figures of `sessions usage`, as its JSON has them. */
import { basename } from "pathe";
import type { Scans } from "../../../adapters/scan_cache.ts";
import { shortPath } from "../../../kernel/text.ts";
import { ratio } from "../figures.ts";
import { nameOf } from "../lines.ts";
import { LARGE_WINDOW, priceOf, SMALL_WINDOW } from "../prices.ts";
import type { Facts, Skipped } from "./rows.ts";
import { type Run, runsOf } from "./runs.ts";
import { Tally, type Totals } from "./tally.ts";

export interface Question {
  readonly root: string;
  /** Milliseconds since 1970, or `-Infinity`. */
  readonly since: number;
  readonly runs: number;
  readonly window?: number;
  readonly turnCaps: ReadonlyMap<string, number>;
}

export type Share = Totals & { readonly name: string; readonly costShare: number };

export interface RunFigures extends Totals {
  readonly id: string;
  readonly transcript: string;
  readonly agent: string | null;
  readonly model: string;
  readonly startedAt: string;
  readonly contextPerCall: number;
  readonly peakContext: number;
  readonly window: number;
  readonly hitTurnCap: boolean;
}

export interface Usage {
  readonly costBasis: string;
  readonly transcripts: number;
  /** The times of the first and the last call that count. */
  readonly period: { readonly from: string; readonly to: string } | null;
  readonly totals: Totals;
  readonly runCount: number;
  readonly callsPerRun: { readonly median: number; readonly most: number };
  readonly contextPerCall: number;
  readonly rereadPerCall: number;
  readonly cacheHitRate: number;
  readonly delegation: { readonly runs: number; readonly callShare: number; readonly costShare: number };
  readonly costShares: Readonly<Record<"input" | "output" | "cacheCreation" | "cacheRead", number>>;
  readonly models: readonly Share[];
  readonly projects: readonly Share[];
  readonly agents: readonly Share[];
  readonly unpricedModels: readonly string[];
  /** The costliest. */
  readonly runs: readonly RunFigures[];
  readonly turnCapHits: number;
  readonly limitHits: readonly string[];
  readonly unusedSkills: readonly string[];
  readonly skipped: Skipped;
}

const isoOf = (time: number): string => new Date(time).toISOString();

export function usageOf(scans: Scans<Facts>, question: Question): Usage {
  const runs = runsOf(scans, question.since).sort((a, b) => b.tally.cost - a.tally.cost);
  const all = Tally.of(runs.map(({ tally }) => tally));
  const subagents = runs.filter(({ agent }) => agent !== null);
  const delegated = Tally.of(subagents.map(({ tally }) => tally));
  const calls = runs.map(({ tally }) => tally.calls).sort((a, b) => a - b);
  const facts = Array.from(scans.values(), ({ facts }) => facts);
  const models = sharesOf(runs.flatMap(({ models }) => models.map(({ model, tally }) => [model, tally])), all);
  const skipped = (kind: keyof Skipped): number => facts.reduce((sum, { skipped }) => sum + skipped[kind], 0);
  return {
    costBasis: "Costs are API list-price equivalents in US dollars, not a bill.",
    transcripts: scans.size,
    period: all.calls > 0 ? { from: isoOf(all.first), to: isoOf(all.last) } : null,
    totals: all.totals(),
    runCount: runs.length,
    callsPerRun: {
      median: (calls[(calls.length - 1) >> 1] + calls[calls.length >> 1]) / 2 || 0,
      most: calls.at(-1) ?? 0,
    },
    contextPerCall: ratio(all.context, all.calls),
    rereadPerCall: ratio(all.read, all.calls),
    cacheHitRate: ratio(all.read, all.context),
    delegation: {
      runs: subagents.length,
      callShare: ratio(delegated.calls, all.calls),
      costShare: ratio(delegated.cost, all.cost),
    },
    costShares: {
      input: ratio(all.inputCost, all.cost),
      output: ratio(all.outputCost, all.cost),
      cacheCreation: ratio(all.writeCost, all.cost),
      cacheRead: ratio(all.readCost, all.cost),
    },
    models,
    projects: sharesOf(runs.map(({ transcript, tally }) => [projectOf(transcript, question.root), tally]), all),
    agents: sharesOf(subagents.map(({ agent, tally }) => [agent!, tally]), all),
    unpricedModels: models.map(({ name }) => name).filter((name) => !priceOf(name)),
    runs: runs.slice(0, question.runs).map((run) => figuresOf(run, question)),
    turnCapHits: subagents.filter((run) => hitTurnCap(run, question)).length,
    // A resumed session may hold copies of them.
    limitHits: [...new Set(facts.flatMap(({ limitHits }) => limitHits))]
      .filter((time) => time >= question.since).sort((a, b) => a - b).map(isoOf),
    unusedSkills: unusedSkills(facts, question.since),
    skipped: {
      torn: skipped("torn"),
      huge: skipped("huge"),
      unknown: skipped("unknown"),
      unreadable: skipped("unreadable"),
    },
  };
}

function projectOf(transcript: string, root: string): string {
  const below = shortPath(transcript, root);
  return nameOf(below !== transcript && below.includes("/") ? below.split("/")[0] : basename(root));
}

function sharesOf(named: readonly (readonly [string, Tally])[], all: Tally): Share[] {
  const groups = new Map<string, Tally[]>();
  for (const [name, tally] of named) groups.get(name)?.push(tally) ?? groups.set(name, [tally]);
  return Array.from(groups, ([name, tallies]) => {
    const totals = Tally.of(tallies).totals();
    return { name, ...totals, costShare: ratio(totals.totalCost, all.cost) };
  }).sort((a, b) => b.totalCost - a.totalCost);
}

/** A plugin's agent runs as `plugin:name`, and its file says only `name`. */
function hitTurnCap({ agent, tally }: Run, { turnCaps }: Question): boolean {
  return agent !== null && tally.calls >= (turnCaps.get(agent.replace(/^.*:/, "")) ?? Infinity);
}

function figuresOf(run: Run, question: Question): RunFigures {
  const { transcript, agent, tally, models: [{ model }] } = run;
  // A transcript does not say that a model ran with its larger window, but a larger request shows it.
  const window = tally.peak > SMALL_WINDOW ? LARGE_WINDOW : priceOf(model)?.window ?? SMALL_WINDOW;
  return {
    id: nameOf(basename(transcript, ".jsonl")),
    transcript,
    agent,
    model,
    startedAt: isoOf(tally.first),
    ...tally.totals(),
    contextPerCall: ratio(tally.context, tally.calls),
    peakContext: tally.peak,
    window: question.window ?? window,
    hitTurnCap: hitTurnCap(run, question),
  };
}

function unusedSkills(facts: readonly Facts[], since: number): string[] {
  const within = (kind: "offered" | "used"): Set<string> =>
    new Set(facts.flatMap((one) => one[kind]).filter(([, time]) => time >= since).map(([skill]) => skill));
  const used = within("used");
  // A plugin's skill answers to its bare name too.
  return [...within("offered")].filter((skill) => !used.has(skill) && !used.has(skill.replace(/^.*:/, ""))).sort();
}
