/** Turns that have not ended yet. */
import type { StorePort } from "../../../kernel/ports/store.ts";
import { isFields } from "../../../kernel/values.ts";
import type { Learnt } from "../model/summary.ts";
import { type Phase, timeLeft } from "../model/time_left.ts";
import type { Estimate } from "../turn.ts";
import { eventsFolder, MAIN, type Start, type TurnEvent } from "./events.ts";
import { measure, phaseOf } from "./measure.ts";
import { timelineOf } from "./timeline.ts";

export interface OpenTurn {
  /** The session's store folder. */
  session: string;
  log: string;
  start: Start;
  events: TurnEvent[];
}

export interface Progress {
  phase: Phase;
  elapsed_seconds: number;
  tool_calls: number;
  /** Null for a subagent, which has no estimate. */
  left: Estimate | null;
}

export function eventsIn(store: StorePort, log: string): TurnEvent[] {
  return store.records<TurnEvent>(log).records.filter((event) =>
    event.kind === "subagent" ? Array.isArray(event.waits) : Number.isFinite(event.at)
  );
}

export function startIn(events: readonly TurnEvent[]): Start | undefined {
  return events.find((event): event is Start => event.kind === "start" && isFields(event.opening));
}

export function mainLog(session: string): string {
  return `${eventsFolder(session)}/${MAIN}`;
}

export function openTurnIn(store: StorePort, session: string, log = mainLog(session)): OpenTurn | undefined {
  const events = eventsIn(store, log);
  const start = startIn(events);
  return start && { session, log, start, events };
}

/** The open turns of all of a session's agents, subagents first: their waits belong to the main turn too. */
export function* openTurnsOf(store: StorePort, session: string): Generator<OpenTurn> {
  const agents = store.list(eventsFolder(session)).sort((a, b) => Number(a === MAIN) - Number(b === MAIN));
  for (const agent of agents) {
    const turn = openTurnIn(store, session, `${eventsFolder(session)}/${agent}`);
    if (turn) yield turn;
  }
}

/** Where a project notes which sessions may have an open turn, so that a crashed one's is found. */
function activeFolder(folder: string): string {
  return `${folder}/eta/active`;
}

/** The store folders of those sessions. */
export function activeSessions(store: StorePort, folder: string): string[] {
  return store.list(activeFolder(folder)).map((name) => `sessions/${name}`);
}

export function activeMark(folder: string, session: string): string {
  return `${activeFolder(folder)}/${session.replace("sessions/", "")}`;
}

/** When the turn last showed a sign of life. */
export function lastSeen({ events, start }: OpenTurn): number {
  return (events.findLast((event) => "at" in event) as { at: number } | undefined ?? start).at;
}

export function progressOf({ events, start }: OpenTurn, now: number, { phases }: Pick<Learnt, "phases">): Progress {
  const timeline = timelineOf(events, start.at, now, true);
  const { seconds, tool_calls } = measure(timeline, start.at);
  const phase = phaseOf(timeline.calls);
  const { estimate } = start.opening;
  return { phase, elapsed_seconds: seconds, tool_calls, left: estimate && timeLeft(estimate, seconds, phase, phases) };
}
