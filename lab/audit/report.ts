/** An audit's results, by rule. */
import { basename } from "pathe";
import type { Terminal } from "../../hooks/kernel/ports/terminal.ts";
import { table } from "../../hooks/kernel/table.ts";
import { count, oneLine } from "../../hooks/kernel/text.ts";
import type { Row, Verdict } from "./audit.ts";

export interface Audit {
  transcripts: number;
  calls: number;
  /** Lines that could not be read. */
  skipped: number;
  /** Calls that passed after a guard looked at today's facts. */
  passedOnToday: number;
  /** Calls for which a guard needed a server. */
  unchecked: number;
  /** The calls that would have been stopped, newest first. */
  stopped: Row[];
  /** With another config: the calls whose verdicts it alters. */
  changes?: Row[];
}

export interface RuleTotal {
  rule: string;
  asked: number;
  denied: number;
  /** How many of its verdicts rest on today's facts. */
  onToday: number;
}

/** Each rule that stopped a call, the busiest first. */
export function ruleTotals({ stopped }: Audit): RuleTotal[] {
  const all = stopped.flatMap((row) => row.verdicts);
  return [...new Set(all.map(({ rule }) => rule))].map((rule) => {
    const own = all.filter((verdict) => verdict.rule === rule);
    const asked = own.filter(({ outcome }) => outcome === "ask").length;
    return { rule, asked, denied: own.length - asked, onToday: own.filter(({ facts }) => facts.length > 0).length };
  }).sort((a, b) => b.asked + b.denied - a.asked - a.denied || a.rule.localeCompare(b.rule));
}

/** Prints the audit, with at most `most` calls under each heading. */
export function showAudit(terminal: Terminal, audit: Audit, most: number): void {
  const { bold, dim } = terminal.colors;
  const { calls, stopped, changes } = audit;
  const share = calls > 0 ? ` (${(100 * stopped.length / calls).toFixed(1)}%)` : "";
  terminal.print(
    `${count(calls, "tool call")} in ${count(audit.transcripts, "transcript")}: ` +
      `${stopped.length}${share} would have been stopped.`,
  );
  function list(title: string, rows: Row[], verdictsOf: (row: Row) => Verdict[]): void {
    const cells = rows.slice(0, most).map((row) => [
      dim(row.id),
      oneLine(row.time.slice(0, 10)),
      oneLine(basename(row.project), 20),
      verdictsOf(row).some(({ facts }) => facts.length > 0) ? "*" : " ",
      oneLine(row.call.replaceAll(`${row.project}/`, ""), Math.max(40, terminal.columns - 50)),
    ]);
    terminal.print(`\n${title}\n${table(cells, { indent: 2 })}`);
    if (rows.length > most) terminal.print(dim(`  and ${rows.length - most} more (--all)`));
  }

  if (changes) {
    terminal.print(`The other config alters ${count(changes.length, "call")}.`);
    const shifts = new Map<string, Row[]>();
    for (const row of changes) for (const shift of shiftsOf(row)) shifts.set(shift, [...shifts.get(shift) ?? [], row]);
    for (const [shift, rows] of shifts) {
      list(`${bold(shift)}  ${count(rows.length, "call")}`, rows, (row) => [...row.verdicts, ...row.after!]);
    }
  } else {
    for (const { rule, asked, denied } of ruleTotals(audit)) {
      const own = (row: Row): Verdict[] => row.verdicts.filter((verdict) => verdict.rule === rule);
      const tally = [denied && `${denied} denied`, asked && `${asked} asked`].filter(Boolean).join(", ");
      list(`${bold(oneLine(rule))}  ${tally}`, stopped.filter((row) => own(row).length > 0), own);
    }
  }

  const rows = changes ?? stopped;
  const notes = [
    rows.some((row) => [...row.verdicts, ...row.after ?? []].some(({ facts }) => facts.length > 0)) &&
    "* rests on today's facts (files, git or a registry), which may differ from those at the time.",
    audit.passedOnToday && `${count(audit.passedOnToday, "call")} passed on today's facts, and might not have then.`,
    audit.unchecked && `${count(audit.unchecked, "call")} needed a server, which only --online asks.`,
    audit.skipped && `Skipped ${count(audit.skipped, "line")} that could not be read.`,
    rows.length > 0 && `Save a row as a case: claudetto lab audit --save ${rows[0].id}`,
  ].filter(Boolean);
  if (notes.length > 0) terminal.print(`\n${notes.join("\n")}`);
}

/** Each rule's change for a call, such as "git/hard-reset: ask → pass". */
function shiftsOf({ verdicts, after = [] }: Row): string[] {
  const outcome = (list: Verdict[], rule: string): string => list.find((one) => one.rule === rule)?.outcome ?? "pass";
  return [...new Set([...verdicts, ...after].map(({ rule }) => rule))]
    .filter((rule) => outcome(verdicts, rule) !== outcome(after, rule))
    .map((rule) => `${oneLine(rule)}: ${outcome(verdicts, rule)} → ${outcome(after, rule)}`);
}
