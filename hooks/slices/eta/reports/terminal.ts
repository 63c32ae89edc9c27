import type { Terminal } from "../../../kernel/ports/terminal.ts";
import { table } from "../../../kernel/table.ts";
import { oneLine } from "../../../kernel/text.ts";
import { barLabel, barShares, cellText, isNumeric, labelOf, type Sheet } from "./sheet.ts";

export type Screen = Pick<Terminal, "columns" | "colors">;

const BAR_CELLS = 20;
const EIGHTHS = " ▏▎▍▌▋▊▉";

function bar(share: number, cells: number): string {
  const eighths = Math.round(share * cells * 8);
  return ("█".repeat(eighths >> 3) + EIGHTHS[eighths & 7]).trimEnd();
}

function tableOf(sheet: Sheet, { columns, colors }: Screen): string {
  const keys = Object.keys(sheet.rows[0]);
  const texts = [keys.map(labelOf), ...sheet.rows.map((row) => keys.map((key) => oneLine(cellText(key, row[key]))))];
  const widths = keys.map((_, column) => texts.reduce((most, row) => Math.max(most, row[column].length + 2), 0));
  const spare = columns - widths.reduce((total, width) => total + width, 1);
  const shares = spare >= 6 ? barShares(sheet) : [];
  const lines = texts.map((row, line) => {
    // A prompt's summary comes last, and gives way on a narrow screen.
    if (keys.at(-1) === "summary") row.push(oneLine(row.pop()!, Math.max(12, widths.at(-1)! + spare - 2)));
    if (line === 0) {
      return [...row, ...shares.length > 0 && barLabel(sheet) ? [barLabel(sheet)] : []].map((label) =>
        colors.dim(label)
      );
    }
    return shares.length > 0 ? [...row, colors.cyan(bar(shares[line - 1], Math.min(BAR_CELLS, spare - 2)))] : row;
  });
  return table(lines, { indent: 2, right: keys.flatMap((key, column) => isNumeric(sheet.rows, key) ? [column] : []) });
}

export function sheetsText(sheets: readonly Sheet[], screen: Screen): string {
  return sheets.map((sheet) =>
    [
      screen.colors.bold(oneLine(sheet.title)),
      sheet.rows.length > 0 && tableOf(sheet, screen),
      sheet.finding && `  ${oneLine(sheet.finding, 400)}`,
    ].filter(Boolean).join("\n")
  ).join("\n\n");
}
