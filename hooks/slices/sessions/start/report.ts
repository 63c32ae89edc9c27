/** The figures of `sessions start-cost`, as its JSON has them. */
import { transcriptsAt } from "../../../adapters/transcript_files.ts";
import { contextOf } from "../lines.ts";
import { charsBySource, type Part } from "./parts.ts";
import { readStart, type Start } from "./read.ts";

export interface FirstRequest {
  readonly model: string;
  /** As the API counted them. */
  readonly tokens: number;
  readonly inputTokens: number;
  readonly cacheCreationTokens: number;
  readonly cacheReadTokens: number;
  /** Of the text that the transcript holds. */
  readonly chars: number;
  readonly bytes: number;
  readonly sources: readonly { readonly source: string; readonly chars: number }[];
  readonly parts: readonly { readonly kind: Part["kind"]; readonly name: string; readonly chars: number }[];
}

export interface StartCost {
  readonly transcript: string;
  /** Null when no model call was made. */
  readonly firstRequest: FirstRequest | null;
  readonly subagents: readonly { readonly agent: string; readonly firstTokens: number; readonly calls: number }[];
  readonly repeatedReads: readonly { readonly path: string; readonly agent: string | null; readonly repeats: number }[];
  readonly skippedLines: number;
}

export interface Comparison {
  readonly base: string;
  readonly other: string;
  readonly tokens: Change;
  readonly sources: readonly (Change & { readonly source: string })[];
}

interface Change {
  readonly base: number;
  readonly other: number;
  readonly difference: number;
}

export function startCostOf(transcript: string): StartCost {
  const main = readStart(transcript);
  const subagents = transcriptsAt(`${transcript.replace(/\.jsonl$/, "")}/subagents`).map(readStart);
  return {
    transcript,
    firstRequest: main.first && firstRequestOf(main.first),
    subagents: subagents.flatMap(({ agent, first, calls }) =>
      first ? [{ agent: agent ?? "subagent", firstTokens: contextOf(first.tokens), calls }] : []
    ),
    repeatedReads: [main, ...subagents]
      .flatMap(({ agent, repeats }) => Array.from(repeats, ([path, repeats]) => ({ path, agent, repeats })))
      .sort((a, b) => b.repeats - a.repeats),
    skippedLines: subagents.reduce((sum, { skippedLines }) => sum + skippedLines, main.skippedLines),
  };
}

function firstRequestOf({ model, tokens, parts }: NonNullable<Start["first"]>): FirstRequest {
  const text = parts.map(({ text }) => text).join("");
  return {
    model,
    tokens: contextOf(tokens),
    inputTokens: tokens.input,
    cacheCreationTokens: tokens.cacheWrite + tokens.cacheWriteHour,
    cacheReadTokens: tokens.cacheRead,
    chars: text.length,
    bytes: new TextEncoder().encode(text).length,
    sources: charsBySource(parts),
    parts: parts.map(({ kind, name, text }) => ({ kind, name, chars: text.length })).sort((a, b) => b.chars - a.chars),
  };
}

/** Other minus base: tokens in all, and characters by source. */
export function compare(base: StartCost, other: StartCost): Comparison {
  const [before, after] = [base, other].map(({ transcript, firstRequest }) => {
    if (!firstRequest) throw new Error(`Cannot compare ${transcript}: it holds no model call`);
    return firstRequest;
  });
  const change = (of: (request: FirstRequest) => number): Change => ({
    base: of(before),
    other: of(after),
    difference: of(after) - of(before),
  });
  const sources = Array.from(new Set([...before.sources, ...after.sources].map(({ source }) => source)), (source) => ({
    source,
    ...change(({ sources }) => sources.find((one) => one.source === source)?.chars ?? 0),
  })).sort((a, b) => Math.abs(b.difference) - Math.abs(a.difference));
  return { base: base.transcript, other: other.transcript, tokens: change(({ tokens }) => tokens), sources };
}
