/** Fits text into terminal columns. The width tables are slow to load, so they load only for a row that needs them. */
import type { Piece } from "./segments.ts";

export const GAP = "  ";

/** The signs that the segments use take one column, as ASCII does. */
const NOT_NARROW = /[^ -~↑↓↻…–·✻⚠⏱]/g;

type Measure = (text: string) => number;

async function measureFor(text: string): Promise<Measure> {
  return text.search(NOT_NARROW) < 0 ? ({ length }) => length : (await import("string-width")).default;
}

export async function widthOf(text: string): Promise<number> {
  return (await measureFor(text))(text);
}

/** The pieces that fit: the rightmost go first, and then the last one is cut. */
export async function fit(pieces: readonly Piece[], columns: number): Promise<readonly Piece[]> {
  const line = (count: number): string => pieces.slice(0, count).map(({ text }) => text).join(GAP);
  const whole = line(pieces.length);
  // No character is wider than two columns.
  if (whole.replace(NOT_NARROW, "  ").length <= columns) return pieces;
  const measure = await measureFor(whole);
  for (let count = pieces.length; count > 0; count--) {
    if (measure(line(count)) <= columns) return pieces.slice(0, count);
  }
  return columns < 1 ? [] : [{ ...pieces[0], text: cut(pieces[0].text, columns, measure) }];
}

function cut(text: string, columns: number, measure: Measure): string {
  if (text.search(NOT_NARROW) < 0) return `${text.slice(0, columns - 1)}…`;
  let kept = "";
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (measure(kept + segment) >= columns) break;
    kept += segment;
  }
  return `${kept}…`;
}
