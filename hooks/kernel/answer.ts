/** How each event spells findings on stdout. */
import { type EventName, EVENTS } from "./events.ts";
import { ask, type Finding, isObjection, type Objection } from "./finding.ts";
import { MAX_ANSWER_CHARS, MAX_REASONS } from "./limits.ts";
import { clip, count, printable } from "./text.ts";
import type { Fields } from "./values.ts";

/** JSON, plain text, or null for silence. It is never an `allow`, which would skip the user's own permission rules. */
export type Answer = Fields | string | null;

/** The text to write on stdout. */
export function answerText(answer: Answer): string {
  return answer === null ? "" : `${typeof answer === "string" ? answer : JSON.stringify(answer)}\n`;
}

/** The answer to a PreToolUse that no guard could look at. */
export function uncheckedCall(failure: string): Answer {
  const text = `${failure} This call is unchecked, so go ahead only if the user confirms that it is safe.`;
  return answerOf("PreToolUse", [{ ...ask(text), rule: "core" }]);
}

/** The one answer to all of an event's findings. */
export function answerOf(event: EventName, findings: readonly Finding[]): Answer {
  if (findings.length === 0) return null;
  const traits = EVENTS[event];
  const objections = findings.filter(isObjection);
  const texts = (kind: "context" | "notice"): string[] =>
    findings.flatMap((found) => found.kind === kind ? [found.text] : []);
  const contexts = texts("context");
  const notices = texts("notice");
  const answer: Fields = {};
  const specific: Fields = {};

  if (event === "PreToolUse") {
    const denied = objections.some(({ kind }) => kind !== "ask");
    if (objections.length > 0) {
      specific.permissionDecision = denied ? "deny" : "ask";
      specific.permissionDecisionReason = reasonOf(objections);
    }
    const rewritten = findings.findLast((found) => found.kind === "rewrite");
    if (rewritten && !denied) specific.updatedInput = rewritten.input;
  } else if (traits.blocks && objections.length > 0) {
    answer.decision = "block";
    answer.reason = reasonOf(objections);
  } else if (event === "PreCompact" && contexts.length > 0) {
    return joined(contexts); // Its plain stdout joins the request for the summary.
  }

  if (traits.context && contexts.length > 0) specific.additionalContext = joined(contexts);
  // Context at Stop would cost another model request.
  if (event === "Stop") notices.push(...contexts);
  if (notices.length > 0) answer.systemMessage = joined(notices);
  if (Object.keys(specific).length > 0) answer.hookSpecificOutput = { hookEventName: event, ...specific };
  if (event === "Mod") {
    for (const found of findings) {
      if (found.kind === "reply") Object.assign(answer, found.fields);
    }
  }
  return Object.keys(answer).length > 0 ? answer : null;
}

function reasonOf(objections: readonly Objection[]): string {
  const gravestFirst = objections.toSorted((a, b) => Number(a.kind === "ask") - Number(b.kind === "ask"));
  const reasons = [...new Set(gravestFirst.map(({ text, rule }) => rule ? `${text} (claudetto ${rule})` : text))];
  const more = reasons.splice(MAX_REASONS).length;
  return joined(more > 0 ? [...reasons, `And ${count(more, "more reason")}.`] : reasons);
}

/** Joins texts within the client's limit. The longest are cut first, so that one cannot crowd out the rest. */
function joined(texts: readonly string[]): string {
  const distinct = [...new Set(texts)];
  let room = MAX_ANSWER_CHARS - distinct.length;
  let longest = room;
  for (const [i, length] of distinct.map((text) => text.length).sort((a, b) => a - b).entries()) {
    longest = Math.floor(room / (distinct.length - i));
    if (length > longest) break;
    room -= length;
  }
  // The client wraps an answer in this tag, which a branch name or a web page must not be able to close.
  return distinct.map((text) => printable(clip(text, Math.max(longest, 1)))).join("\n")
    .replace(/<(?=\s*\/?\s*system-reminder)/gi, "‹");
}
