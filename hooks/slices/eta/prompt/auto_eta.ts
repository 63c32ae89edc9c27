/** Decides when Claude is asked to open its reply with an estimate. */
import { volatilityOf } from "../figures.ts";
import { MIN_TURNS } from "../limits.ts";
import { isMuted, type Learnt, spreadOfTally, type Tally, tallyOf } from "../model/summary.ts";
import type { Category, Estimate } from "../turn.ts";
import { isSmallTalk } from "./intent.ts";

export interface Occasion {
  folded: string;
  category: Category;
  estimate: Estimate;
  /** Only a work item's first turn shows a line, so none is ever shown twice for the same work. */
  startsWorkItem: boolean;
}

const TURNS_TO_START_UNASKED = 10;
const VOLATILE_WIDENING = 1.5;

function isVolatile(tally: Tally): boolean {
  return volatilityOf(spreadOfTally(tally)) === "high";
}

/** The turns that stand behind a category's line. */
function basisOf(learnt: Learnt, category: Category): Tally {
  return tallyOf(learnt, category === "other" ? "all" : category);
}

/** Why a category gets no line, or null when it may get one. `setting` is null while the user has never said. */
export function whyNoLine(learnt: Learnt, category: Category, setting: boolean | null): string | null {
  const basis = basisOf(learnt, category);
  const needed = setting ? MIN_TURNS : TURNS_TO_START_UNASKED;
  if (setting === false) return "turned off";
  if (setting === null && category === "other") return "needs `auto on`";
  if (basis.count < needed) return `${basis.count}/${needed} turns`;
  if (setting === null && isVolatile(basis)) return "volatile: needs `auto on`";
  return isMuted(tallyOf(learnt, category)) ? "muted: most estimates overran" : null;
}

/** The range to show, in seconds, or nothing when a line would be noise. */
export function autoEtaRange(
  learnt: Learnt,
  setting: boolean | null,
  occasion: Occasion,
): [number, number] | undefined {
  const { folded, category, estimate: { p50, p80 }, startsWorkItem } = occasion;
  if (!startsWorkItem || whyNoLine(learnt, category, setting) !== null) return;
  if (isSmallTalk(folded) || folded.length < 20 && !folded.startsWith("/")) return;
  const widening = isVolatile(basisOf(learnt, category)) ? VOLATILE_WIDENING : 1;
  const [low, high] = [p50 / widening, p80 * widening];
  if (p80 <= 5 * p50 && high <= 8 * low) return [low, high];
}
