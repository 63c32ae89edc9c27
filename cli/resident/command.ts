import { serveTools } from "../../hooks/adapters/mcp_server.ts";
import { answerText } from "../../hooks/kernel/answer.ts";
import { command } from "../../hooks/kernel/command.ts";
import { isEventName } from "../../hooks/kernel/events.ts";
import { HANDLER_DEADLINE_MS } from "../../hooks/kernel/limits.ts";
import type { Slice } from "../../hooks/kernel/slice.ts";
import type { Job } from "./messages.ts";
import { supervise } from "./supervisor.ts";

const STALL_MS = 1_000;
/** A handler's own deadline gives the better message, so it gets to pass first. */
const GRACE_MS = 1_000;

export default command({
  details: "Answers Claude Code's mcp_tool hooks over stdio, with the same dispatch as the event subcommands.\n" +
    "`claudetto setup --resident` registers it.",
  reportsConfig: true,
  async run({ slices }): Promise<void> {
    const supervisor = supervise({
      spawn: () => new Worker(Deno.mainModule, { type: "module" }),
      limitMs: (job) => longestDeadline(slices, job) + GRACE_MS,
      stallMs: STALL_MS,
    });
    await serveTools("claudetto", [{
      name: "hook",
      async call(wire): Promise<string> {
        const event = wire.hook_event_name;
        if (!isEventName(event)) {
          throw new Error(`Cannot serve the event ${JSON.stringify(event ?? "")}: it is unknown`);
        }
        const served = await supervisor.serve({ event, wire });
        if ("failure" in served) throw new Error(served.failure);
        return answerText(served.answer);
      },
    }]);
    supervisor.close();
  },
});

function longestDeadline(slices: readonly Slice[], { event, wire }: Job): number {
  const handlers = slices.flatMap(({ handlers = [] }) => handlers)
    .filter((handler) => handler.event === event && !handler.background)
    .filter(({ match }) => !match || !wire.tool_name || match.includes(String(wire.tool_name)));
  return Math.max(HANDLER_DEADLINE_MS, ...handlers.map(({ deadlineMs = 0 }) => deadlineMs));
}
