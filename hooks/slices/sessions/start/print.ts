import type { Terminal } from "../../../kernel/ports/terminal.ts";
import { count, oneLine, printable } from "../../../kernel/text.ts";
import { percent, printTable, ratio, whole } from "../figures.ts";
import type { Comparison, FirstRequest, StartCost } from "./report.ts";

const ALL = { most: Infinity };
const TITLES = { tool: "Tool", system: "System block", attachment: "Attachment" } as const;

export function printStartCost(terminal: Terminal, cost: StartCost): void {
  terminal.print(printable(cost.transcript));
  if (cost.firstRequest) printRequest(terminal, cost.firstRequest);
  else terminal.print("This transcript holds no model call.");
  printTable(
    terminal,
    ["Subagent run", "First request, tokens", "Calls"],
    cost.subagents.map(({ agent, firstTokens, calls }) => [agent, whole(firstTokens), whole(calls)]),
    ALL,
  );
  printTable(
    terminal,
    ["Read again with no edit between", "By", "Repeats"],
    cost.repeatedReads.map(({ path, agent, repeats }) => [oneLine(path), agent ?? "main", whole(repeats)]),
    { labels: 2 },
  );
  if (cost.skippedLines > 0) terminal.print(`\nSkipped ${count(cost.skippedLines, "torn line")}.`);
}

function printRequest(terminal: Terminal, request: FirstRequest): void {
  const { tokens, inputTokens, cacheCreationTokens, cacheReadTokens, chars, parts } = request;
  terminal.print(
    `${terminal.colors.bold(`First request: ${whole(tokens)} tokens`)} to ${request.model} (${whole(inputTokens)} ` +
      `input, ${whole(cacheCreationTokens)} cache write, ${whole(cacheReadTokens)} cache read)\n` +
      `Its text in the transcript: ${whole(chars)} characters, ${whole(request.bytes)} bytes`,
  );
  if (!parts.some(({ kind }) => kind === "tool")) {
    terminal.print("The transcript does not hold the request's tools, so the characters are only a part of it.");
  }
  const sources = request.sources.map((one) => [one.source, whole(one.chars), percent(ratio(one.chars, chars))]);
  printTable(terminal, ["Source", "Characters", "Share"], sources, ALL);
  for (const [kind, title] of Object.entries(TITLES)) {
    const rows = parts.filter((part) => part.kind === kind).map(({ name, chars }) => [name, whole(chars)]);
    printTable(terminal, [title, "Characters"], rows, ALL);
  }
}

export function printComparison(terminal: Terminal, { base, other, tokens, sources }: Comparison): void {
  const signed = (n: number): string => (n > 0 ? "+" : "") + whole(n);
  terminal.print(printable(`Base:  ${base}\nOther: ${other}`));
  terminal.print(
    `First request: ${whole(tokens.base)} to ${whole(tokens.other)} tokens (${signed(tokens.difference)})`,
  );
  const rows = sources.map((
    { source, base, other, difference },
  ) => [source, whole(base), whole(other), signed(difference)]);
  printTable(terminal, ["Characters by source", "Base", "Other", "Difference"], rows, ALL);
}
