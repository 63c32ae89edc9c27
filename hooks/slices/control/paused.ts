import type { EventName } from "../../kernel/events.ts";
import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { minutesLeft, pausedUntil } from "../../kernel/pause.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { count } from "../../kernel/text.ts";

export const paused = rule<void, EventName>({
  id: "control/paused",
  outcome: "notice",
  firm: true,
  finds: "A session or a prompt that starts while the project's guards are paused.",
  why: "A pause that is forgotten looks like guards that found nothing.",
  instead: "`claudetto pause off` ends the pause now.",
  async check(_, hook) {
    const until = await pausedUntil(hook);
    if (until !== null) return `claudetto's guards are paused for ${count(minutesLeft(until, hook), "more minute")}.`;
  },
});

export function showPause(hook: Hook): Promise<Finding[]> {
  return judge([paused], undefined, hook);
}
