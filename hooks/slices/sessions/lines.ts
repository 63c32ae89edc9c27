/** What both reports read from a transcript's lines. */
import { readText } from "../../adapters/disk.ts";
import { isSubagents } from "../../adapters/transcript_lines.ts";
import { MAX_CONFIG_BYTES } from "../../kernel/limits.ts";
import { oneLine } from "../../kernel/text.ts";
import { type Fields, isFields, parseFields, textOf } from "../../kernel/values.ts";
import { MAX_NAME_CHARS, MAX_TOKENS } from "./limits.ts";

export interface Tokens {
  readonly input: number;
  readonly output: number;
  readonly cacheWrite: number;
  readonly cacheWriteHour: number;
  readonly cacheRead: number;
}

function amountOf(value: unknown): number {
  if (value === undefined || value === null) return 0;
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_TOKENS ? value : NaN;
}

/** The counts of a response's `usage`, or null when one of them is no count. */
export function tokensOf(usage: Fields): Tokens | null {
  const split = isFields(usage.cache_creation) ? usage.cache_creation : usage;
  const [short, cacheWriteHour] = [
    amountOf(split.ephemeral_5m_input_tokens),
    amountOf(split.ephemeral_1h_input_tokens),
  ];
  const tokens = {
    input: amountOf(usage.input_tokens),
    output: amountOf(usage.output_tokens),
    // Behind a gateway that gives no split, the client writes one of zeros.
    cacheWrite: short + cacheWriteHour === 0 ? amountOf(usage.cache_creation_input_tokens) : short,
    cacheWriteHour,
    cacheRead: amountOf(usage.cache_read_input_tokens),
  };
  return Number.isNaN(contextOf(tokens) + tokens.output) ? null : tokens;
}

/** All that a request held. */
export function contextOf({ input, cacheWrite, cacheWriteHour, cacheRead }: Tokens): number {
  return input + cacheWrite + cacheWriteHour + cacheRead;
}

export function textsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** A name from a transcript, fit to print. */
export function nameOf(value: unknown): string {
  return oneLine(textOf(value) ?? "", MAX_NAME_CHARS) || "unknown";
}

/** The type of the subagent whose transcript this is, or null for a main session's. */
export function agentOf(transcript: string): string | null {
  if (!isSubagents(transcript)) return null;
  const meta = parseFields(readText(transcript.replace(/\.jsonl$/, ".meta.json"), MAX_CONFIG_BYTES) ?? "{}");
  return nameOf(meta?.agentType ?? "subagent");
}
