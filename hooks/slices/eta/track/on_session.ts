import { context, type Findings } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { roughly } from "../figures.ts";
import { learntIn } from "../history.ts";
import { CRASHED_AFTER_MS, MIN_TURNS } from "../limits.ts";
import { type Learnt, spreadOfTally, tallyOf } from "../model/summary.ts";
import { CATEGORIES, type StopReason } from "../turn.ts";
import { eventsFolder } from "./events.ts";
import { closeTurn, saveModel } from "./lifecycle.ts";
import { activeMark, activeSessions, lastSeen, openTurnsOf } from "./open_turn.ts";

/** More would take the line past 100 tokens. */
const CATEGORIES_SHOWN = 6;

function briefing(learnt: Learnt): string {
  const { count } = tallyOf(learnt, "all");
  if (count < MIN_TURNS) return `claudetto times your turns here: ${count}/${MIN_TURNS} turns recorded.`;
  const figures = CATEGORIES.map((category) => ({ category, tally: tallyOf(learnt, category) }))
    .filter(({ tally }) => tally.count > 0)
    .sort((a, b) => b.tally.count - a.tally.count)
    .slice(0, CATEGORIES_SHOWN)
    .map(({ category, tally }) => {
      const { median, p25, p75 } = spreadOfTally(tally);
      return `${category} ${roughly(median)} (${roughly(p25)}–${roughly(p75)})`;
    });
  return `Base time estimates on your ${count} measured turns here, median (p25–p75): ${figures.join(", ")}.`;
}

async function closeSession(hook: Hook, session: string, reason: StopReason): Promise<void> {
  const { store } = hook.world;
  for (const turn of openTurnsOf(store, session)) await closeTurn(hook, turn, reason);
  store.remove(eventsFolder(session));
  store.remove(activeMark(await hook.project.folder(), session));
}

/** A session that died left its turns open: this one's if it starts again, another's once it has long been silent. */
async function closeCrashed(hook: Hook<"SessionStart">, folder: string): Promise<void> {
  const { store, clock } = hook.world;
  for (const session of activeSessions(store, folder)) {
    const seen = [...openTurnsOf(store, session)].map(lastSeen);
    if (seen.length === 0) {
      // The session's next turn marks it again.
      store.remove(activeMark(folder, session));
    } else if (session === hook.session || clock.now() - Math.max(...seen) > CRASHED_AFTER_MS) {
      await closeSession(hook, session, "crashed");
    }
  }
}

export async function onSessionStart(hook: Hook<"SessionStart">): Promise<Findings> {
  const folder = await hook.project.folder();
  saveModel(hook, hook.event.model);
  // Compaction happens in the middle of a turn.
  if (hook.event.source !== "compact") await closeCrashed(hook, folder);
  return context(briefing(learntIn(hook.world.store, folder)));
}

export function onSessionEnd(hook: Hook<"SessionEnd">): Promise<void> {
  return closeSession(hook, hook.session, "session_end");
}

export function onModelSwitch(hook: Hook<"PostModelSwitch">): void {
  saveModel(hook, hook.event.to_model);
}

/** The notification does not say whose question is on screen, so every agent with one pending is told. */
export function onPermissionPrompt({ world: { store, clock }, session }: Hook<"Notification">): void {
  for (const agent of store.list(eventsFolder(session))) {
    store.append(`${eventsFolder(session)}/${agent}`, { kind: "waiting", at: clock.now() });
  }
}
