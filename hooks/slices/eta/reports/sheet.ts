/** A report as data. The terminal, the HTML page and `--json` all show the same rows. */
import { exactly } from "../figures.ts";

export type Cell = string | number | boolean | null;

/** A key says how its value reads: `…seconds` is a duration and `…rate` a share. */
export type Row = Readonly<Record<string, Cell>>;

export interface Sheet {
  title: string;
  rows: readonly Row[];
  /** What the rows amount to, in a sentence. */
  finding?: string;
  /** The column that is drawn as bars. */
  chart?: string;
}

export function labelOf(key: string): string {
  return key.replace(/_seconds$|(?<=coverage|precision|recall)_rate$/, "").replace(/^seconds$/, "time").replaceAll(
    "_",
    " ",
  );
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function cellText(key: string, cell: Cell): string {
  if (cell === null) return "–";
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell === "string") return cell;
  return key.endsWith("seconds") ? exactly(cell) : key.endsWith("rate") ? percent(cell) : cell.toLocaleString("en-US");
}

export function isNumeric(rows: readonly Row[], key: string): boolean {
  return rows.some((row) => typeof row[key] === "number");
}

/** Each row's share of the largest value in the charted column. */
export function barShares({ rows, chart }: Sheet): number[] {
  const values = chart ? rows.map((row) => Math.abs(Number(row[chart]))) : [];
  const largest = Math.max(...values);
  return values.map((value) => largest > 0 ? value / largest : 0);
}

/** Bars need a title of their own unless they follow the column that they draw. */
export function barLabel({ rows, chart }: Sheet): string {
  return !chart || Object.keys(rows[0]).at(-1) === chart ? "" : labelOf(chart);
}
