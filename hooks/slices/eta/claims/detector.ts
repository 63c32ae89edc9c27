import { MAX_CLAIM_SENTENCE_CHARS, MAX_CLAIM_TEXT_CHARS } from "../limits.ts";
import { fold } from "../words.ts";
import { findDurations } from "./durations.ts";
import { isOwnComingWork } from "./grammar.ts";
import { type Sentence, sentencesOf } from "./prose.ts";

/** What the assistant said about how long its own coming work will take. */
export interface Claim {
  seconds: number;
  /** The sentence that says so. */
  quote: string;
}

function claimsIn({ text, lead, listed }: Sentence): Claim[] {
  const folded = fold(text);
  const durations = findDurations(folded);
  return durations.filter((duration) => {
    const sentence = durations.reduceRight(
      (marked, other) => marked.slice(0, other.start) + (other === duration ? "§" : "¤") + marked.slice(other.end),
      folded.replace(/[§¤]/g, " "),
    );
    return isOwnComingWork({ sentence, figure: folded.slice(duration.start, duration.end), lead: fold(lead), listed });
  }).map(({ seconds }) => ({ seconds, quote: text }));
}

/** The largest claim in a Markdown message, if it makes any. */
export function findClaim(message: string): Claim | undefined {
  return sentencesOf(message.slice(-MAX_CLAIM_TEXT_CHARS))
    .filter(({ text }) => text.length <= MAX_CLAIM_SENTENCE_CHARS)
    .flatMap(claimsIn)
    .sort((a, b) => b.seconds - a.seconds)[0];
}
