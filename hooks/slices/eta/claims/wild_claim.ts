import type { Scope } from "../../../kernel/scope.ts";
import type { Spread } from "../figures.ts";
import { learntIn } from "../history.ts";
import { MAX_CLAIM_TEXT_CHARS, MIN_TURNS } from "../limits.ts";
import { spreadOfTally, tallyOf } from "../model/summary.ts";
import type { Category } from "../turn.ts";
import { fold } from "../words.ts";
import { findDurations } from "./durations.ts";

export interface WildClaim {
  quote: string;
  /** What it was held against: the turns of `category`, or without one all of the project's. */
  spread: Spread;
  category?: Category;
}

/** The message's largest claim, if it is far above what the project's turns take. */
export async function wildClaim(
  message: string,
  category: Category | undefined,
  { world, project }: Scope,
): Promise<WildClaim | undefined> {
  const learnt = learntIn(world.store, await project.folder());
  if (tallyOf(learnt, "all").count < MIN_TURNS) return;
  const own = category && tallyOf(learnt, category).count >= 2 ? category : undefined;
  const spread = spreadOfTally(tallyOf(learnt, own ?? "all"));
  const limit = Math.max(5 * spread.p75, spread.median + 600);
  // Reading Markdown costs more than the rest of the hook, so first see whether any figure is large enough.
  const figures = findDurations(fold(message.slice(-MAX_CLAIM_TEXT_CHARS)).replace(/[*_]/g, "").replace(/\s+/g, " "));
  if (figures.every(({ seconds }) => seconds <= limit)) return;
  const claim = (await import("./detector.ts")).findClaim(message);
  if (claim && claim.seconds > limit) return { quote: claim.quote, spread, category: own };
}
