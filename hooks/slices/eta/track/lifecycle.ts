/** Opens and closes turns. */
import { quickHash } from "../../../kernel/hash.ts";
import type { Hook } from "../../../kernel/hook.ts";
import type { StorePort } from "../../../kernel/ports/store.ts";
import { addTurns } from "../history.ts";
import { isFinished, isMain, modelName, type Opening, type StopReason, type Turn } from "../turn.ts";
import { eventsLog } from "./events.ts";
import { measure } from "./measure.ts";
import { activeMark, lastSeen, mainLog, type OpenTurn } from "./open_turn.ts";
import { timelineOf } from "./timeline.ts";

/** What the next prompt of a session needs to know of the turn before it. */
export interface LastTurn extends Pick<Turn, "work_item" | "seconds" | "tool_calls" | "errors" | "reliable"> {
  finished: boolean;
  topic: number[];
}

/** Nobody saw these turns end, so they are known to have lasted only until their last event. */
const UNSEEN_ENDS: readonly StopReason[] = ["replaced_by_new_prompt", "session_end", "crashed"];

export function sessionModel(store: StorePort, session: string): string | null {
  return modelName(store.get(`${session}/eta/model`));
}

export function saveModel({ world, session }: Hook, model: unknown): void {
  const name = modelName(model);
  if (name && name !== sessionModel(world.store, session)) world.store.put(`${session}/eta/model`, name);
}

/** The session's last main turn. It is given once. */
export function takeLastTurn(store: StorePort, session: string): LastTurn | null {
  const last = store.get<LastTurn>(`${session}/eta/last`);
  if (last) store.remove(`${session}/eta/last`);
  return last;
}

/** Opens a turn for the hook's agent. Without `work_item`, it starts a work item of its own. */
export async function openTurn(
  hook: Hook,
  known: Omit<Opening, "id" | "work_item" | "session"> & { work_item?: string },
  topic: number[] = [],
): Promise<void> {
  const { event, session, world: { store, clock } } = hook;
  const at = clock.now();
  const id = quickHash(JSON.stringify([event.session_id, event.agent_id, event.prompt_id, at, known.summary]));
  const opening: Opening = { ...known, id, work_item: known.work_item ?? id, session: event.session_id };
  // Calls that ended after the last turn closed belong to no turn.
  store.remove(eventsLog(hook));
  store.append(eventsLog(hook), { kind: "start", at, opening, topic });
  store.claim(activeMark(await hook.project.folder(), session));
}

/** Moves a turn into the history, exactly once however many hooks try. */
export async function closeTurn(hook: Hook, open: OpenTurn, reason: StopReason): Promise<void> {
  const { store, clock } = hook.world;
  const { session, log, events, start: { at, opening, topic } } = open;
  const folder = await hook.project.folder();
  if (!store.claim(`${session}/eta/closed/${opening.id}`)) return store.remove(log);
  const timeline = timelineOf(events, at, UNSEEN_ENDS.includes(reason) ? lastSeen(open) : clock.now());
  const turn: Turn = {
    ...opening,
    model: !UNSEEN_ENDS.includes(reason) && modelName(hook.event.model) || opening.model,
    started_at: new Date(at).toISOString(),
    ended_at: new Date(timeline.end).toISOString(),
    stop_reason: reason,
    source: "hooks",
    ...measure(timeline, at),
  };
  addTurns(store, folder, [turn]);
  store.remove(log);
  if (isMain(turn)) {
    const { work_item, seconds, tool_calls, errors, reliable } = turn;
    const last: LastTurn = { work_item, seconds, tool_calls, errors, reliable, finished: isFinished(turn), topic };
    store.put(`${session}/eta/last`, last);
  } else if (timeline.waits.length > 0 || !turn.reliable) {
    store.append(mainLog(session), { kind: "subagent", waits: timeline.waits, reliable: turn.reliable });
  }
}
