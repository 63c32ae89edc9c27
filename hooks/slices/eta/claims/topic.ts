// Whether a phrase is about the assistant's work on the code, or about something that runs or somebody who waits.
import { I_WILL, NOT_CODING, OTHERS, pattern, PROCESS, SETTING, WORK_NOUN, WORK_VERB } from "./lexicon.ts";

const GERUND = /^(?:\w+ly )?[\w-]{2,}ing\b/;
const MACHINE_GERUND = pattern`^${NOT_CODING}\b`;
const FRENCH_INFINITIVE =
  pattern`^(?:tout )?${WORK_VERB}\w*(?:er|re|ir) (?:le|la|les|l'|ce|cette|ces|un|une|tout|ca)\b`;
const HAS_WORK_NOUN = pattern`\b${WORK_NOUN}\b`;
const HEADED_BY_WORK =
  pattern`\b${WORK_NOUN}(?: [a-z\d]| one| two| three| four| itself| alone| here| left| ahead| involved| is \w+| has .*)?$
  |^what(?:'s| is)? (?:left|remain)|\b(?:remaining|other|last) \w+|^my\b|^(?:quick|small|easy|big|simple) one`;
const FOREIGN = pattern`\b(?:${PROCESS}|${OTHERS}|${SETTING})\b`;
const IS_OTHERS = pattern`\b${OTHERS}\b`;
const ANNOUNCES =
  pattern`${I_WILL}|\b(?:i'm (?:start|work|go|on|mov|tak)\w*|i need to|je vais|je fais|je m'en|je m'y|je commence|plan)\b
  |^(?:on it|starting|happy to|will do|sure|next up)`;
const LAUNCHED =
  /\b(?:kicked off|started|triggered|launched|queued|running|underway|background|being \w+|in progress|runs?|lance\w*|tourne|en cours)\b/;

/** Whether the words name a process, a setting or another person. */
export function mentionsSomethingElse(words: string): boolean {
  return FOREIGN.test(words);
}

export function mentionsOthers(words: string): boolean {
  return IS_OTHERS.test(words);
}

/** Whether the assistant says here that it is about to do something. */
export function announcesWork(words: string): boolean {
  return ANNOUNCES.test(words);
}

/** Whether a noun phrase names work. The noun that heads it decides: "the build fix" is a fix. */
export function namesWork(phrase: string): boolean {
  if (GERUND.test(phrase)) return !MACHINE_GERUND.test(phrase);
  if (/^the (?:old|current|existing|previous|naive|\w+'s) /.test(phrase)) return false;
  if (FRENCH_INFINITIVE.test(phrase)) return true;
  const [head] = phrase.split(/ (?:of|for|to|on|in|from|with|as|i|you|that|de|du|des) /);
  if (/^(?:le|la|les|l'|cette|ce|mon|ma)\b/.test(head)) return HAS_WORK_NOUN.test(head);
  return HEADED_BY_WORK.test(head) && !IS_OTHERS.test(head);
}

/** Whether "it", or a bare figure, stands for the assistant's work when it follows these words. */
export function leadsToOwnWork(before: string): boolean {
  if (LAUNCHED.test(before)) {
    return ANNOUNCES.test(before) && !/\b(?:i'll|will|me) (?:re-?)?(?:run|kick|trigger)/.test(before);
  }
  return ANNOUNCES.test(before) || HAS_WORK_NOUN.test(before) || !FOREIGN.test(before);
}

export function mentionsWork(words: string): boolean {
  return HAS_WORK_NOUN.test(words);
}
