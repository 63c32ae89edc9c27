import { rule, type RuleInfo } from "../../kernel/rule.ts";
import { code, count } from "../../kernel/text.ts";
import { exactly } from "./figures.ts";
import { LOOP_BLOCKS_AT, LOOP_WARNS_AT } from "./limits.ts";
import type { Loop } from "./track/loops.ts";
import type { Category } from "./turn.ts";

/** No claim under ten minutes is corrected. Most messages name no such time, and never load the detector. */
const LONG_TIMES = [
  /(?<![a-z])(?:hours?|hrs?|(?:work)?days?|weeks?|wks?|months?|fortnight|afternoon|morning)\b/i,
  /(?<![a-z])(?:heures?|jour(?:s|n[ée]es?)?|semaines?|mois|midi|matin[ée]e)\b/i,
  /\d\s?[hdj](?![a-z])|\d\d\W{0,3}(?:more )?m(?:n|in|\b)|[a-z'][\s*-]+min(?:ute)?s?\b|\d{3}\W{0,3}s(?:ec|\b)/i,
];

export function mayNameLongTime(message: string): boolean {
  return LONG_TIMES.some((hint) => hint.test(message));
}

export const repeatedError = rule<Loop, "PostToolUseFailure">({
  id: "eta/repeated-error",
  outcome: "context",
  finds: `A command that has failed with the same error ${LOOP_WARNS_AT} times in one turn.`,
  why: "An agent that repeats a failing fix seldom notices that it is going round in circles.",
  instead: "Find its cause before you try again.",
  check: ({ times, error }) =>
    times === LOOP_WARNS_AT ? `The same error has come back ${times} times: ${code(error)}.` : undefined,
});

export const repairLoop = rule<{ loops: Loop[] }, "Stop">({
  id: "eta/repair-loop",
  outcome: "block",
  finds: `A turn that ends with the same error unsolved after ${LOOP_BLOCKS_AT} tries.`,
  why: "More of the same will not solve it, and the user should hear that it stands.",
  instead: "Try another approach, or tell the user what is in the way.",
  check({ loops: [worst] }) {
    if (worst?.times >= LOOP_BLOCKS_AT) return `The same error came back ${worst.times} times: ${code(worst.error)}.`;
  },
});

export const timeClaim = rule<{ category?: Category }, "Stop">({
  id: "eta/time-claim",
  outcome: "block",
  finds: "A claim about how long the coming work will take that is far above this project's measured turns.",
  why: "Models guess in human working time, and people plan their day around the guess.",
  instead: "Correct the estimate for the user in one sentence.",
  async check(turn, hook) {
    const message = hook.event.last_assistant_message ?? "";
    if (!mayNameLongTime(message)) return;
    const wild = await (await import("./claims/wild_claim.ts")).wildClaim(message, turn.category, hook);
    if (!wild) return;
    const { quote, spread: { p25, p75, median, count: turns }, category } = wild;
    return `You said ${code(quote, 160)}, but turns here take ${exactly(p25)}–${exactly(p75)} ` +
      `(median ${exactly(median)}, from ${count(turns, category ? `${category} turn` : "turn")}).`;
  },
});

export const RULES: readonly RuleInfo[] = [repeatedError, repairLoop, timeClaim];
