/** Reads the state file as people type it. */
import { LineError } from "../../kernel/line_error.ts";
import { lineAt } from "../../kernel/text.ts";
import { headingNamed, type Line, linesUnder, sectionText, visibleLines } from "./markdown.ts";
import { startsWithWords, wordsOf } from "./words.ts";

export interface Item {
  readonly line: number;
  readonly text: string;
  /** Null when its box holds neither an x nor blanks. */
  readonly ticked: boolean | null;
}

export interface Workflow {
  readonly command: string;
  readonly phase: string;
  readonly nextStep: string;
  readonly active: boolean;
  readonly items: readonly Item[];
  /** Free text. */
  readonly now: string;
  readonly blockers: string;
}

interface Field {
  readonly line: number;
  readonly name: string;
  readonly value: string;
  readonly inTable: boolean;
}

export type FieldName = "command" | "phase" | "nextStep";

export const FIELD_NAMES: Readonly<Record<FieldName, readonly string[]>> = {
  command: ["command"],
  phase: ["phase"],
  nextStep: ["next step", "next steps", "nextstep", "next"],
};

const BULLET = /^(?:[-*+]|\d{1,9}[.)])\s*/;
const CONFLICT = /^(?:<{7}|>{7})(?: |$)/;

/** Throws a `LineError` when the text may hold an active workflow that cannot be read for sure. */
export function parseState(text: string): Workflow {
  const binary = text.indexOf("\0");
  if (binary >= 0) throw new LineError(lineAt(text, binary), "it is not UTF-8 text");
  const lines = visibleLines(text);
  const section = workflowSection(lines);
  const broken = section.find((line) => line.unclosed || CONFLICT.test(line.text));
  if (broken) throw faultAt(broken);

  const fields = fieldsIn(section);
  const items = checklistIn(section).flatMap(itemOn);
  const [command, other] = fields.filter(({ name }) => name === "command");
  if (!command && (items.length > 0 || section.some(({ text }) => text.includes("|")))) {
    const row = section.find(({ text }) => text.includes("|")) ?? section[0];
    throw new LineError(row.number, "the Workflow section has no `| Command | … |` row");
  }
  if (other && isActive(other.value) !== isActive(command.value)) {
    throw new LineError(other.line, `this Command contradicts the one on line ${command.line}`);
  }
  const valueOf = (field: FieldName): string =>
    fields.find(({ name }) => FIELD_NAMES[field].includes(name))?.value ?? "";
  return {
    command: valueOf("command"),
    phase: valueOf("phase"),
    nextStep: valueOf("nextStep"),
    active: isActive(valueOf("command")),
    items,
    now: sectionText(lines, "now"),
    blockers: sectionText(lines, "blockers"),
  };
}

/** Where the fields are, and the line after which a new item would be in the checklist. */
export function layoutOf(text: string): { fields: Field[]; checklistEnd?: number } {
  const section = workflowSection(visibleLines(text));
  const last = checklistIn(section).at(-1) ?? headingNamed(section, "checklist");
  return { fields: fieldsIn(section), checklistEnd: last?.number };
}

/** The items that start with these words. Struck-out text is no longer the item. */
export function itemsUnder(marker: string, items: readonly Item[]): Item[] {
  return items.filter(({ text }) => !text.startsWith("~~") && startsWithWords(text, marker));
}

function faultAt({ number, unclosed }: Line): LineError {
  return new LineError(number, unclosed ? `this ${unclosed} is never closed` : "it holds a merge conflict");
}

function isActive(command: string): boolean {
  return !["", "none"].includes(wordsOf(command));
}

function workflowSection(lines: readonly Line[]): Line[] {
  const heading = headingNamed(lines.filter(({ depth }) => depth === 2), "workflow");
  if (heading) return linesUnder(lines, heading);
  // A slip that hides an active workflow must not open the gate.
  const hiding = lines.find(({ unclosed, text }) => unclosed && /^\s*#+\s*workflow/im.test(text));
  if (hiding) throw faultAt(hiding);
  const meant = lines.find(({ depth, text }) => (depth || /^[#*]/.test(text)) && wordsOf(text) === "workflow");
  const fields = meant ? fieldsIn(linesUnder(lines, meant, 2)) : [];
  if (meant && fields.some(({ name, value }) => name === "command" && isActive(value))) {
    throw new LineError(meant.number, "this heading must be `## Workflow`");
  }
  return [];
}

/** The rows of its table, or where no row gives the Command, lines such as `Command: /fix-bug`. */
function fieldsIn(section: readonly Line[]): Field[] {
  const unquoted = section.filter(({ text }) => !text.startsWith(">"));
  const table = unquoted.map(({ number, text }) => ({ line: number, cells: cellsOf(text) }))
    .filter(({ cells }) => cells.length > 1);
  // In a table of two columns, a further `|` is part of the value.
  const end = table[0]?.cells.length > 2 && table[1]?.cells.length > 2 ? 2 : undefined;
  const rows = table.map(({ line, cells }) => fieldOf(line, cells[0], cells.slice(1, end).join("|"), true));
  if (rows.some(({ name }) => name === "command")) return rows;
  return unquoted.flatMap(({ number, text }) => {
    const [, name, value] = /^([^:]{1,40}):(?:\*\*|__)?(.*)$/.exec(text) ?? [];
    return name ? [fieldOf(number, name, value, false)] : [];
  });
}

function cellsOf(row: string): string[] {
  const cells = row.replace(/^\|/, "").split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|"));
  return cells.length > 2 && cells.at(-1) === "" ? cells.slice(0, -1) : cells;
}

function fieldOf(line: number, name: string, value: string, inTable: boolean): Field {
  return { line, name: wordsOf(name), value: plainValue(value), inTable };
}

export function plainValue(text: string): string {
  return text.trim().replace(/^(`|\*\*)([^`*]*)\1$/, "$2").trim();
}

function checklistIn(section: readonly Line[]): Line[] {
  const heading = headingNamed(section, "checklist");
  if (heading) return linesUnder(section, heading, 6);
  const end = section.findIndex(({ depth }) => depth);
  return section.slice(0, end < 0 ? undefined : end);
}

function itemOn({ number, text }: Line): Item[] {
  const [, box, rest] = /^\[([^\]]{0,4})\](?!\()(.*)$/.exec(text.replace(BULLET, "")) ?? [];
  if (box === undefined) return [];
  const mark = box.trim().toLowerCase();
  return [{ line: number, text: rest.trim(), ticked: mark === "x" ? true : mark === "" ? false : null }];
}
