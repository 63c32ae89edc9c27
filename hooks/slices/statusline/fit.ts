/** Fits text into terminal columns. */
import widthOf from "fast-string-width";
import type { Piece } from "./segments.ts";

export const GAP = "  ";

/** The pieces that fit: the rightmost go first, and then the last one is cut. */
export function fit(pieces: readonly Piece[], columns: number): readonly Piece[] {
  for (let count = pieces.length; count > 0; count--) {
    const line = pieces.slice(0, count).map(({ text }) => text).join(GAP);
    // No character but a tab is wider than two columns, and measuring compiles large patterns.
    if (line.replace(/[^ -~]/g, "  ").length <= columns || widthOf(line) <= columns) return pieces.slice(0, count);
  }
  return columns < 1 || pieces.length === 0 ? [] : [{ ...pieces[0], text: cut(pieces[0].text, columns) }];
}

function cut(text: string, columns: number): string {
  let kept = "";
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (widthOf(kept + segment) >= columns) break;
    kept += segment;
  }
  return `${kept}…`;
}
