import { isObjection } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { type Decision, shortened } from "./entry.ts";
import { MAX_REASON_CHARS } from "./limits.ts";

/** What the guards made of an event, or nothing when none of them objected. */
export function decisionOf({ findings, watches, event }: Hook): Decision | undefined {
  const isCall = event.hook_event_name === "PreToolUse";
  const standing = findings.filter(isObjection);
  const raised = standing.length > 0 || !isCall
    ? standing
    : watches.flatMap(({ findings = [] }) => findings).filter(isObjection);
  if (raised.length === 0) return;
  const gravestFirst = raised.toSorted((a, b) => Number(a.kind === "ask") - Number(b.kind === "ask"));
  const [rule, ...also] = new Set(gravestFirst.flatMap(({ rule }) => rule ?? []));
  return {
    outcome: standing.length === 0 ? "waived" : isCall ? gravestFirst[0].kind : "block",
    rule,
    also: also.length > 0 ? also : undefined,
    reason: shortened([...new Set(gravestFirst.map(({ text }) => text))].join("\n"), MAX_REASON_CHARS),
  };
}
