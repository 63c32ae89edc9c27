/**
 * Installed twice, claudetto is started twice for each event. Setup names each install (`--via`), and of the
 * processes of one event the first serves it. Which installs are loaded is learnt from who shows up, never assumed.
 */
import { type Answer, answerOf } from "../hooks/kernel/answer.ts";
import { dispatch } from "../hooks/kernel/dispatch.ts";
import { EVENTS, type Payload } from "../hooks/kernel/events.ts";
import { isObjection } from "../hooks/kernel/finding.ts";
import { quickHash } from "../hooks/kernel/hash.ts";
import { STORE_WRITES } from "../hooks/kernel/ports/store.ts";
import type { Scope } from "../hooks/kernel/scope.ts";
import { sessionFolder } from "../hooks/kernel/store.ts";
import type { Fields } from "../hooks/kernel/values.ts";
import { type Source, worldOver } from "../hooks/kernel/world.ts";

const ID_FIELDS = ["hook_event_name", "prompt_id", "tool_use_id", "agent_id", "stop_hook_active"];

export interface Arrival {
  readonly via: string;
  /** The installs that the session has seen so far. */
  readonly installs: readonly string[];
  readonly background: boolean;
}

/** Whether another install has taken this event. */
export function isTaken(payload: Payload, { world }: Scope, { via, installs, background }: Arrival): boolean {
  const { store, env } = world;
  const session = sessionFolder(payload.session_id);
  const event = payload.hook_event_name;
  if (!installs.includes(via)) store.claim(`${session}/via/${via}`);
  const fields: Fields = payload;
  const id = [...ID_FIELDS, EVENTS[event].matchOn ?? ""].map((name) => fields[name] || "");
  // A session can be resumed under other installs than it began with.
  const run = event === "SessionStart" || event === "SessionEnd" ? env.get("CLAUDE_PID") : "";
  const folder = `${session}/twins/${quickHash(JSON.stringify([id, run, background]))}`;

  // The same payload can come again, so each install counts its own, and the nth of one meets the nth of another.
  let n = 0;
  while (!store.claim(`${folder}/${n}-${via}`)) n++;
  if (store.claim(`${folder}/${n}`)) return false;
  // A tool call's events come once, and there are thousands: the last to arrive tidies up.
  if (fields.tool_use_id && installs.length === 2) store.remove(folder);
  return true;
}

/** What the later process answers. It still runs the guards, with no effect on the store, in case the first one dies. */
export async function secondAnswer(payload: Payload, scope: Scope, source: Source): Promise<Answer> {
  if (payload.hook_event_name !== "PreToolUse") return null;
  const world = worldOver((request) =>
    request.port.name === "store" && STORE_WRITES.includes(request.method) ? false : source(request)
  );
  const slices = scope.slices.map((slice) => ({
    ...slice,
    handlers: slice.handlers?.filter(({ phase }) => phase !== "observe" && phase !== "answer"),
  }));
  return answerOf("PreToolUse", (await dispatch(payload, { ...scope, world, slices })).findings.filter(isObjection));
}
