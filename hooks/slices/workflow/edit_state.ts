/** Changes a field or a box of the state file, and leaves every other line as it was typed. */
import { code, oneLine } from "../../kernel/text.ts";
import { FIELD_NAMES, type FieldName, itemsUnder, layoutOf, parseState, plainValue } from "./parse_state.ts";
import { startsWithWords, wordsOf } from "./words.ts";

const BOX = /\[[^\]]{0,4}\]/;
/** What stands before a field's value, and the value: a row's second cell, or all that follows a colon. */
const CELL = /^(\s*\|?[^|]+\|)((?:\\\||[^|])*)/;
const LABELLED = /^([^:]*:(?:\*\*|__)?)(.*)/;

/** `change` may give several lines, with `\n` between them. */
function withLine(text: string, line: number, change: (row: string) => string): string {
  const parts = text.split(/(\r\n?|\n)/);
  parts[2 * line - 2] = change(parts[2 * line - 2]).replaceAll("\n", parts[1] ?? "\n");
  return parts.join("");
}

export function withField(text: string, name: FieldName, given: string): string {
  const value = oneLine(given, Infinity);
  const field = layoutOf(text).fields.find((field) => FIELD_NAMES[name].includes(field.name));
  const refusal = (why: string): Error => new Error(`Cannot set the ${FIELD_NAMES[name][0]}: ${why}`);
  if (!field) throw refusal("the Workflow section has no such row");
  const changed = withLine(
    text,
    field.line,
    (row) =>
      field.inTable
        ? row.replace(CELL, (_, lead, old) => `${lead} ${value.replaceAll("|", "\\|")} `.padEnd((lead + old).length))
        : row.replace(LABELLED, (_, lead) => `${lead} ${value}`),
  );
  if (parseState(changed)[name] === plainValue(value)) return changed;
  throw refusal(`line ${field.line} would not read as ${code(value)}`);
}

/** Ticks or unticks the items that start with `given`. A gate is added if it is missing, and takes a new remark. */
export function withBox(text: string, given: string, ticked: boolean, markers: readonly string[]): string {
  const [item, box] = [oneLine(given, Infinity), ticked ? "[x]" : "[ ]"];
  const { items } = parseState(text);
  const named = wordsOf(item) ? itemsUnder(item, items) : [];
  if (named.length > 0) {
    return named.reduce((text, { line }) => withLine(text, line, (row) => row.replace(BOX, box)), text);
  }

  const marker = markers.findLast((marker) => startsWithWords(item, marker));
  if (!marker) throw new Error(`Cannot find ${code(item)} in the checklist, and it is no gate`);
  const [only, ...more] = itemsUnder(marker, items);
  if (more.length > 0) throw new Error(`Cannot tell which ${marker} item is meant: give the start of its text`);
  if (only) return withLine(text, only.line, (row) => `${row.slice(0, row.search(BOX))}${box} ${item}`);
  const { checklistEnd } = layoutOf(text);
  if (!checklistEnd) throw new Error(`Cannot add ${marker}: there is no Workflow section`);
  return withLine(text, checklistEnd, (row) => `${row}\n- ${box} ${item}`);
}
