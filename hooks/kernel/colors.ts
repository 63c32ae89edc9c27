import { Ansis } from "ansis";

export type Colors = Ansis;

/** The 16 terminal colours, or when not `on`, the same functions without any. */
export function colorsFor(on: boolean): Colors {
  return new Ansis(on ? 1 : 0);
}
