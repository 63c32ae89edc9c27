/** Which entries `claudetto log` shows. */
import { UsageError } from "../../kernel/command.ts";
import { code, listOf } from "../../kernel/text.ts";
import type { Entry } from "./entry.ts";

export const OUTCOMES: readonly string[] = ["pass", "ask", "deny", "block", "waived"];
const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

export interface Filter {
  readonly outcomes: readonly string[];
  /** Each is an id, a category, or `category/*`. */
  readonly rules: readonly string[];
  readonly tools: readonly string[];
  /** The start of a session's id. */
  readonly session?: string;
  /** The entry's folder lies in one of these. */
  readonly folders?: readonly string[];
  /** Each is in the command, the path or the reason. In lower case. */
  readonly words: readonly string[];
  readonly since: number;
  readonly until: number;
}

/** The values of a flag that may be repeated, or hold a list with commas. In lower case. */
export function valuesOf(given: readonly string[] = []): string[] {
  return given.flatMap((value) => value.toLowerCase().split(",")).map((value) => value.trim()).filter(Boolean);
}

export function outcomesOf(given?: readonly string[]): string[] {
  const unknown = valuesOf(given).find((outcome) => !OUTCOMES.includes(outcome));
  if (unknown) throw new UsageError(`Cannot use --outcome ${code(unknown)}: the outcomes are ${listOf(OUTCOMES, 9)}`);
  return valuesOf(given);
}

/** The moment that `2h` (ago), a date or a date and time means. Without a zone it is local time. */
export function momentOf(flag: string, text: string, now: number): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([smhdw])$/i.exec(text.trim()) ?? [];
  if (unit) return now - Number(amount) * UNIT_MS[unit.toLowerCase()];
  const [, day, time = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text.trim()) ?? [];
  const moment = Date.parse(`${day}T${time}`);
  if (day && !Number.isNaN(moment) && new Date(Date.parse(day)).toISOString().startsWith(day)) return moment;
  throw new UsageError(
    `Cannot use --${flag} ${code(text)}: it takes an age such as 30m, 2h or 7d, or a date as 2026-01-05`,
  );
}

export function matches(
  entry: Entry,
  { outcomes, rules, tools, session, folders, words, since, until }: Filter,
): boolean {
  const anyOf = (wanted: readonly string[], fits: (one: string) => boolean): boolean =>
    wanted.length === 0 || wanted.some(fits);
  const ids = [entry.rule ?? [], entry.also ?? []].flat();
  const text = (): string => [entry.command, entry.file_path, entry.reason].join("\n").toLowerCase();
  const at = Date.parse(entry.time);
  return at >= since && at <= until &&
    anyOf(outcomes, (outcome) => outcome === entry.outcome) &&
    anyOf(rules, (rule) => ids.some((id) => `${id}/`.startsWith(`${rule.replace(/\/\*?$/, "")}/`))) &&
    anyOf(tools, (tool) => tool === (entry.tool ?? entry.event)?.toLowerCase()) &&
    anyOf(folders ?? [], (folder) => `${entry.cwd}/`.startsWith(`${folder}/`)) &&
    entry.session.startsWith(session ?? "") &&
    words.every((word) => text().includes(word));
}
