// string-width takes about as long to load as the runtime does to start.
import stringWidth from "fast-string-width";

export interface Layout {
  /** The indexes of the columns that align right. */
  readonly right?: readonly number[];
  readonly indent?: number;
}

/** Rows as lines of aligned columns. Cells may hold colours and wide characters. */
export function table(rows: readonly (readonly string[])[], { right = [], indent = 0 }: Layout = {}): string {
  const measured = rows.map((row) => row.map((cell) => stringWidth(cell)));
  const widths: number[] = [];
  for (const row of measured) row.forEach((width, column) => widths[column] = Math.max(widths[column] ?? 0, width));
  return rows.map((row, line) => {
    const cells = row.map((cell, column) => {
      const padding = " ".repeat(widths[column] - measured[line][column]);
      return right.includes(column) ? padding + cell : cell + padding;
    });
    return (" ".repeat(indent) + cells.join("  ")).trimEnd();
  }).join("\n");
}
