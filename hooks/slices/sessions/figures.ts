/** How the reports write numbers and tables. */
import type { Terminal } from "../../kernel/ports/terminal.ts";
import { table } from "../../kernel/table.ts";
import { LISTED } from "./limits.ts";

export function whole(n: number): string {
  // `toLocaleString` would load the locale data, which takes as long as a cached report.
  return String(Math.round(n)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function dollars(amount: number): string {
  const [units, cents] = amount.toFixed(2).split(".");
  return `$${whole(Number(units))}.${cents}`;
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function ratio(part: number, all: number): number {
  return all > 0 ? part / all : 0;
}

/** Prints a table after a blank line, if it has rows. The columns after the first `labels` align right. */
export function printTable(
  { print, colors }: Terminal,
  head: readonly string[],
  rows: readonly (readonly string[])[],
  { labels = 1, most = LISTED } = {},
): void {
  if (rows.length === 0) return;
  const right = [...head.keys()].slice(labels);
  print(`\n${table([head.map((cell) => colors.bold(cell)), ...rows.slice(0, most)], { right })}`);
  if (rows.length > most) print(colors.dim(`and ${whole(rows.length - most)} more`));
}
