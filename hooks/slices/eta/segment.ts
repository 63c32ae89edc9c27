import type { StatusView } from "../../kernel/slice.ts";
import { roughRange } from "./figures.ts";
import { learntIn } from "./history.ts";
import { MIN_TURNS } from "./limits.ts";
import { tallyOf } from "./model/summary.ts";
import { openTurnIn, progressOf } from "./track/open_turn.ts";

/** "⏱ 2m–7m left" while a turn runs. An estimate that rests on no history of this project is not shown. */
export async function timeLeftSegment({ world, session, project }: StatusView): Promise<string | undefined> {
  const open = openTurnIn(world.store, session);
  if (!open) return;
  const learnt = learntIn(world.store, await project.folder());
  const { left } = progressOf(open, world.clock.now(), learnt);
  if (left && tallyOf(learnt, "all").count >= MIN_TURNS) return `⏱ ${roughRange(left.p50, left.p80)} left`;
}
