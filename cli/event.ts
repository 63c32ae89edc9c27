/** Serves one hook event against the real world, whichever transport brought it. */
import { realSource } from "../hooks/adapters/world.ts";
import { type Answer, uncheckedCall } from "../hooks/kernel/answer.ts";
import { openScope } from "../hooks/kernel/config/load.ts";
import { dispatch } from "../hooks/kernel/dispatch.ts";
import type { EventName, Payload } from "../hooks/kernel/events.ts";
import { readPayload } from "../hooks/kernel/payload.ts";
import { sessionFolder, storeKey } from "../hooks/kernel/store.ts";
import { oneLine } from "../hooks/kernel/text.ts";
import { messageOf } from "../hooks/kernel/values.ts";
import { forOneEvent, type Host, worldOver } from "../hooks/kernel/world.ts";
import { SLICES } from "../hooks/slices/list.ts";
import { isCapturing } from "../lab/capture_switch.ts";

export interface Delivery {
  readonly event: EventName;
  /** The arguments that the hook was registered with. */
  readonly args: readonly string[];
  readonly host: Host;
  /** Reads the payload as JSON. It may throw. */
  input(): unknown;
  /** The folder to assume when the payload names none. */
  cwd(): string;
}

export type Served = { readonly answer: Answer } | { readonly failure: string };

/** Never throws. */
export async function serveEvent(delivery: Delivery): Promise<Served> {
  let doing = "read the hook's input";
  try {
    const payload = readPayload(delivery.input(), delivery.cwd, delivery.event);
    doing = `serve ${delivery.event}`;
    return { answer: await answerPayload(payload, delivery) };
  } catch (error) {
    return failedEvent(delivery.event, doing, messageOf(error));
  }
}

/** An event that could not be served. A PreToolUse asks, since a failed hook would let the call through. */
export function failedEvent(event: EventName, doing: string, cause: string): Served {
  const failure = `Cannot ${doing}: ${oneLine(cause, 300)}.`;
  return event === "PreToolUse" ? { answer: uncheckedCall(failure) } : { failure };
}

async function answerPayload(payload: Payload, { host, args }: Delivery): Promise<Answer> {
  const source = forOneEvent(realSource(host));
  const scope = await openScope(worldOver(source), SLICES, payload.cwd);
  const background = args.includes("--background");
  const via = args.includes("--via") && storeKey(args[args.indexOf("--via") + 1] ?? "");
  // With one install, as nearly always, this look at a folder is all that the sharing of events costs.
  const installs = via ? scope.world.store.list(`${sessionFolder(payload.session_id)}/via`) : [];
  if (via && (installs.join() !== via || payload.hook_event_name === "SessionStart")) {
    const { isTaken, secondAnswer } = await import("./twins.ts");
    if (isTaken(payload, scope, { via, installs, background })) {
      return background ? null : secondAnswer(payload, scope, source);
    }
  }
  if (!background && isCapturing(scope)) {
    return (await (await import("../lab/capture.ts")).capture(payload, scope, source)).answer;
  }
  return (await dispatch(payload, scope, { background })).answer;
}
