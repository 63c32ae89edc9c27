import type { Terminal } from "../../../kernel/ports/terminal.ts";
import { table } from "../../../kernel/table.ts";
import { count, listOf } from "../../../kernel/text.ts";
import { dollars, percent, printTable, ratio, whole } from "../figures.ts";
import type { RunFigures, Share, Usage } from "./report.ts";
import type { Skipped } from "./rows.ts";

export function printUsage(terminal: Terminal, usage: Usage): void {
  const { period, totals, costShares, unusedSkills, unpricedModels } = usage;
  const { print, colors } = terminal;
  if (!period) print(`No model call in this period, in ${count(usage.transcripts, "transcript")}.`);
  else {
    print(colors.bold(`Usage from ${period.from.slice(0, 10)} to ${period.to.slice(0, 10)} (UTC)`));
    print(`${usage.costBasis}\n\n${table(headlines(usage))}`);
    printTable(terminal, ["Kind", "Tokens", "Cost", "Share"], [
      ...([
        ["Input", totals.inputTokens, costShares.input],
        ["Output", totals.outputTokens, costShares.output],
        ["Cache write", totals.cacheCreationTokens, costShares.cacheCreation],
        ["Cache read", totals.cacheReadTokens, costShares.cacheRead],
      ] as const).map((
        [kind, tokens, share],
      ) => [kind, whole(tokens), dollars(share * totals.totalCost), percent(share)]),
      ["Total", whole(totals.totalTokens), dollars(totals.totalCost), ""],
    ]);
    for (
      const [title, shares] of Object.entries({ Model: usage.models, Project: usage.projects, Agent: usage.agents })
    ) {
      printTable(terminal, [title, "Calls", "Tokens", "Cost", "Share"], shares.map(shareRow));
    }
    const head = ["Costliest runs", "Agent", "Started", "Calls", "Context/call", "Peak/window", "Cost"];
    printTable(terminal, head, usage.runs.map(runRow), { labels: 3, most: Infinity });
  }
  const notes = [
    unusedSkills.length > 0 && `Skills on offer and never used: ${listOf(unusedSkills, 40)}.`,
    unpricedModels.length > 0 && `No price is known for ${listOf(unpricedModels)}, which the costs leave out.`,
    skippedText(usage.skipped),
  ].filter(Boolean);
  if (notes.length > 0) print(`\n${notes.join("\n")}`);
}

function headlines(usage: Usage): string[][] {
  const { totals, callsPerRun: { median, most }, delegation, limitHits } = usage;
  const lastHit = limitHits.length > 0 ? `, the last at ${limitHits.at(-1)!.slice(0, 16)}Z` : "";
  return [
    ["Model calls", `${whole(totals.calls)} in ${count(usage.runCount, "run")}`],
    ["Calls per run", `median ${median}, most ${whole(most)}`],
    ["Context per call", `${whole(usage.contextPerCall)} tokens, of which ${whole(usage.rereadPerCall)} are re-read`],
    ["Cache hit rate", percent(usage.cacheHitRate)],
    ["Delegated", `${percent(delegation.costShare)} of the cost, in ${count(delegation.runs, "subagent run")}`],
    ["Limit hits", `${limitHits.length}${lastHit}`],
    ["Runs at maxTurns", whole(usage.turnCapHits)],
  ];
}

function shareRow({ name, calls, totalTokens, totalCost, costShare }: Share): string[] {
  return [name, whole(calls), whole(totalTokens), dollars(totalCost), percent(costShare)];
}

function runRow(run: RunFigures): string[] {
  return [
    run.id.replace(/^([0-9a-f]{8})-.*/, "$1"),
    (run.agent ?? "main") + (run.hitTurnCap ? " (at maxTurns)" : ""),
    run.startedAt.slice(0, 10),
    whole(run.calls),
    whole(run.contextPerCall),
    percent(ratio(run.peakContext, run.window)),
    dollars(run.totalCost),
  ];
}

function skippedText({ torn, huge, unknown, unreadable }: Skipped): string | false {
  const counted = Object.entries({
    "torn line": torn,
    "huge line": huge,
    "unknown line": unknown,
    "unreadable file": unreadable,
  })
    .filter(([, n]) => n > 0).map(([noun, n]) => count(n, noun));
  return counted.length > 0 && `Skipped ${listOf(counted, 4)}.`;
}
