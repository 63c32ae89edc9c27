/** Sums of calls. */
import { type Price, TIMES_INPUT } from "../prices.ts";
import { FAST, FLAGS, INPUT, OUTPUT, READ, sizeAt, TIME, WRITE, WRITE_HOUR } from "./rows.ts";

export interface Totals {
  readonly calls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cacheCreationTokens: number;
  readonly cacheReadTokens: number;
  readonly totalTokens: number;
  /** In dollars. */
  readonly totalCost: number;
}

const SUMS = ["calls", "input", "output", "write", "read", "inputCost", "outputCost", "writeCost", "readCost"] as const;

export class Tally {
  calls = 0;
  input = 0;
  output = 0;
  write = 0;
  read = 0;
  inputCost = 0;
  outputCost = 0;
  writeCost = 0;
  readCost = 0;
  /** The tokens of the largest request. */
  peak = 0;
  first = Infinity;
  last = -Infinity;

  static of(parts: Iterable<Tally>): Tally {
    const all = new Tally();
    for (const part of parts) {
      for (const sum of SUMS) all[sum] += part[sum];
      all.peak = Math.max(all.peak, part.peak);
      all.first = Math.min(all.first, part.first);
      all.last = Math.max(all.last, part.last);
    }
    return all;
  }

  add(rows: Float64Array, at: number, price: Price | null): void {
    const context = sizeAt(rows, at) - rows[at + OUTPUT];
    this.calls++;
    this.input += rows[at + INPUT];
    this.output += rows[at + OUTPUT];
    this.write += rows[at + WRITE] + rows[at + WRITE_HOUR];
    this.read += rows[at + READ];
    this.peak = Math.max(this.peak, context);
    this.first = Math.min(this.first, rows[at + TIME]);
    this.last = Math.max(this.last, rows[at + TIME]);
    if (!price) return;
    const long = price.long && context > price.long.above ? price.long.times : 1;
    const scale = long * (rows[at + FLAGS] & FAST ? price.fast ?? 1 : 1) / 1e6;
    const written = rows[at + WRITE] * TIMES_INPUT.cacheWrite + rows[at + WRITE_HOUR] * TIMES_INPUT.cacheWriteHour;
    this.inputCost += rows[at + INPUT] * price.input * scale;
    this.outputCost += rows[at + OUTPUT] * TIMES_INPUT.output * price.input * scale;
    this.writeCost += written * price.input * scale;
    this.readCost += rows[at + READ] * price.cacheRead * scale;
  }

  get context(): number {
    return this.input + this.write + this.read;
  }

  get cost(): number {
    return this.inputCost + this.outputCost + this.writeCost + this.readCost;
  }

  totals(): Totals {
    return {
      calls: this.calls,
      inputTokens: this.input,
      outputTokens: this.output,
      cacheCreationTokens: this.write,
      cacheReadTokens: this.read,
      totalTokens: this.context + this.output,
      totalCost: this.cost,
    };
  }
}
