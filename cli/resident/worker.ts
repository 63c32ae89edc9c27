/** The thread in which the resident server runs handlers, so that it can end one that never returns. */
import { processHost, workingFolder } from "../../hooks/adapters/host.ts";
import { serveEvent } from "../event.ts";
import { takeJobs } from "./messages.ts";
import { argsFromWire, payloadFromWire } from "./wire.ts";

export function work(): void {
  takeJobs(({ event, wire }) =>
    serveEvent({
      event,
      args: argsFromWire(wire),
      host: processHost,
      input: () => payloadFromWire(wire),
      cwd: workingFolder,
    })
  );
}
