/** Applies what the session and the user have already decided to an event's findings. */
import { withoutApproved } from "./approvals.ts";
import { type Finding, isObjection, notice } from "./finding.ts";
import type { Hook } from "./hook.ts";
import { applyMark } from "./marks.ts";
import { minutesLeft, pausedUntil } from "./pause.ts";
import { count, listOf } from "./text.ts";

export async function settle(findings: readonly Finding[], hook: Hook): Promise<Finding[]> {
  const { event } = hook;
  const marked = findings.flatMap((found) => found.kind === "mark" ? applyMark(found, hook) : [found]);
  // The stop was blocked once in this turn already, and a second block could loop.
  if ("stop_hook_active" in event && event.stop_hook_active) return marked.filter((found) => !isObjection(found));
  if (event.hook_event_name !== "PreToolUse") return marked;
  return withoutApproved(await withoutPaused(marked, hook), hook as Hook<"PreToolUse">);
}

async function withoutPaused(findings: Finding[], hook: Hook): Promise<Finding[]> {
  const pausable = findings.filter((found) => isObjection(found) && found.rule && !found.firm);
  const until = pausable.length > 0 ? await pausedUntil(hook).catch(() => null) : null;
  if (until === null) return findings;
  const left = count(minutesLeft(until, hook), "more minute");
  const rules = listOf([...new Set(pausable.map(({ rule }) => rule!))]);
  return [
    ...findings.filter((found) => !pausable.includes(found)),
    notice(`claudetto is paused for ${left}, so ${rules} let this call through.`),
  ];
}
