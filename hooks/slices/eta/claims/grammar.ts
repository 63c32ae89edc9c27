// Decides whose time a duration is: who does what, and when.
import * as frames from "./frames.ts";
import { DONE, ESTIMATE, HEDGE, pattern, WILL, WORK_NOUN, WORK_VERB } from "./lexicon.ts";
import {
  announcesWork,
  leadsToOwnWork,
  mentionsOthers,
  mentionsSomethingElse,
  mentionsWork,
  namesWork,
} from "./topic.ts";

/** A duration in its surroundings, all folded. */
export interface Mention {
  /** The sentence, with § for the duration and ¤ for any other. */
  sentence: string;
  /** The words that § stands for. */
  figure: string;
  /** The previous sentence, or the line that introduces the list or table. */
  lead: string;
  listed: boolean;
}

/** The clause that holds the figure. */
interface Clause extends Mention {
  text: string;
  /** The clause's words before the figure. */
  label: string;
  /** The earlier clauses, or else the lead. */
  before: string;
  /** The figure is hedged or a range. Settings are exact, so a figure with no verb of effort counts only as a guess. */
  guessed: boolean;
}

const HEDGES = new RegExp(`(?<![\\w-])${HEDGE}(?:(?<=')|(?![\\w-]))|[≈~<]|(?<=§)-?ish`, "g");
const HEDGED = pattern`(?:\b${HEDGE} ?|[≈~<])(?:an? )?§|§,? (?:${HEDGE}|max|more)(?= ?[,.!?):]|$)`;
const VAGUE =
  /[-–—] ?\d|\b(?:to|or|ou|between|entre|couple|few|several|half|more|another|good|quelques|\w+aine)\b|\d a \d/;
const CLAUSE_BREAK =
  pattern`;|, (?:and|so|then|et|donc|puis)\b|,? (?:but|because|whereas|although|though|mais|car|parce qu)\b
  | (?:and|so|et) (?=(?:i|it|je|should|will)\b|j')`;
const NAMES_ESTIMATE = pattern`\b${ESTIMATE}(?!\w)`;
const FOR_CODING = pattern`§(?: more)?,? (?:to|pour) (?:\w+ly |tout )?${WORK_VERB}`;
const AMOUNT_OF_WORK = pattern`§(?:'s?)?(?: worth)? (?:of |de |d')|§'s? ${WORK_NOUN}\b`;
/** "This is a § job", but not "the § cleanup task". */
const SIZED_WORK = pattern`(?:^|\b(?:is|be|like|at|into|for|est)|'s|[,:]) ?(?:an? )?(?:\w+ )?§(?:-long)?[- ](?:\w+ )?
  (?<!the |to |for )(?:job|${WORK_NOUN})(?! \w+s\b)\b`;
const THEN_DONE =
  pattern`§,? (?:more |de plus )?(?:and|et|then) (?:i'm|i'll|i am|i will|i should|we're|you'll|j'ai|j'aurai
  |[^,]* (?:will|should) be|[^,]*\b${DONE})\b`;
const PLAN_ENTRY = pattern`^\W*(?:(?:phase|step|etape) \d\W*)?(?:${WORK_VERB}|total)`;
const SPEAKER = /\b(?:i|me|je)\b|\bj'/;
/** Before the figure stands nothing, or only a pronoun and its verb. */
const NOBODY_ELSE = pattern`^(?:(?:this|that|it|which)(?: one)?(?:${WILL})?(?: ?(?:is|'s|be|take|mean|means))?)? ?$`;
const LOOKS_AHEAD = pattern`${WILL}\b`;
const LOOKS_BACK = /^(?:i )?\w+ed\b/;
const IT_IS_WORK = pattern`^(?:this|it|that)(?:'s| is) (?:an? )?(?:\w+ ){0,2}(?:job|${WORK_NOUN})$`;
/** "Quick fix, §" sizes the work, so its figure is a guess though no word hedges it. */
const SIZES_IT = pattern`^(?:an? )?(?:quick|small|tiny|easy|simple|big|bigger|large|medium) (?:job|one|${WORK_NOUN})$`;
const REPORTS_DONE = pattern`(?:^|\b(?:all|is|are|est)\b ?|'s )${DONE}\b`;
const STILL_TO_COME =
  pattern`${WILL}\b|\b(?:left|remain\w*|rest\w*|more|next|another|now|still|to go|eta|estim\w+|encore)\b`;
/** With no sign of the future, "signing up takes §" states a general truth. */
const NO_CODING_GERUND = pattern`^(?!${WORK_VERB})\w+ing\b`;
/** Work nouns that also name parts of programs: "the migration takes an hour" describes one. */
const ALSO_A_PROGRAM = /\b(?:migration|upgrade|pass|step|stage|phase|task|conversion|review|etape|tache)s?\b/;

function withoutHedges(text: string): string {
  return text
    .replace(/\b(?:won't|(\w+)n't) exceed\b/, (_, modal) => `${modal ?? "will"} take`)
    // "Won't take more than §" is an upper bound, not a denial.
    .replace(
      /(wo)?(?:n't| not)( \w+(?: me)?) (?:much )?(?:more|longer) than/,
      (_, wo, rest) => (wo ? "will" : "") + rest,
    )
    .replace(HEDGES, "").replace(/ +/g, " ").replace(/^[ ,]+|,(?= ?[,.])| (?=[,.]|$)/g, "");
}

function phrasesOf(words: string): string[] {
  return words.split(/[,:—–] | - /).map((phrase) => phrase.trim().replace(frames.OPENER, "").replace(/,$/, ""));
}

/** "I'll have it working in §", "the patch will be ready in §". */
function promisesResult({ label, before }: Clause): boolean {
  const whole = `${label}§`;
  if (frames.TAKEN_OVER.test(whole.replace(/^.*(?=\bi(?:'ll| will| can| should)\b)/, ""))) return false;
  const last = phrasesOf(whole).at(-1)!;
  const expected = whole.match(/\bexpect ((?:the|an?|your) .*?)(?: to | in | within )/)?.[1];
  if (expected && !namesWork(expected) && mentionsSomethingElse(expected)) return false;
  if (frames.PROMISES.some((frame) => frame.test(whole) || frame.test(last))) return true;
  const subject = ` ${last}`.match(frames.WILL_BE_DONE)?.[1].trim();
  if (subject === undefined) return false;
  return frames.POINTS_BACK.test(subject)
    ? leadsToOwnWork(before)
    : namesWork(subject) || !mentionsSomethingElse(subject);
}

/** "The rewrite will take §", "that's § to wire up". */
function workTakes({ text, before, guessed }: Clause): boolean {
  const { subject: words, modal, verb } = ` ${text}`.match(frames.TAKES)?.groups ?? {};
  if (verb === undefined || /^adds?$/.test(verb) && /§ to /.test(text) && !FOR_CODING.test(text)) return false;
  const phrases = phrasesOf(words);
  // After an aside, as in "the adapter, plus tests, comes to §", the subject is the first phrase.
  const subject = words.endsWith(",") ? phrases[0] : phrases.at(-1)!;
  const ahead = modal !== undefined || /r(?:a|ont|ait)$/.test(verb);
  const takesTime = !/^(?:be|is|are|'s|est|c'est|means?|adds?|run)$/.test(verb);
  const forCoding = FOR_CODING.test(text) && !/§ to (?:complete|finish|build|rebuild)\W*$/.test(text);
  if (!takesTime && !guessed && !forCoding && !/^(?:my|the \w+ (?:half|part))\b/.test(subject)) return false;
  if (frames.POINTS_BACK.test(subject)) {
    const earlier = phrases.slice(0, -1).join(" ") || before;
    if (forCoding) return ahead || !takesTime;
    if (ahead && takesTime) return leadsToOwnWork(earlier);
    return namesWork(earlier) ||
      /§(?: total| max)?[.!,]?$/.test(text) && announcesWork(earlier) && !mentionsSomethingElse(earlier);
  }
  if (forCoding && ahead) return !mentionsOthers(subject);
  if (!ahead && verb === "takes" && NO_CODING_GERUND.test(subject)) return false;
  if (namesWork(subject)) return ahead || !ALSO_A_PROGRAM.test(subject);
  // An unknown subject, such as "the settings screen", is work if the assistant has just turned to it.
  return ahead && takesTime && !mentionsSomethingElse(subject) && announcesWork(before);
}

/** The figure has no verb of its own: "ETA: §", "§ left", or an entry in a plan. */
function standsAlone({ text, label, before, sentence, figure, lead, listed, guessed }: Clause): boolean {
  if (!/(?:^|[,:(—–=-]|\b(?:is|of|at|eta|est(?: de)?)) ?$/.test(label)) return false;
  const topic = label.replace(/[ ,:(—–=-]+$/, "");
  if (NAMES_ESTIMATE.test(topic)) {
    if (/\b\w+s (?:an?|the) (?:eta|estimate)/.test(topic) && !/\bis\b/.test(topic)) return false;
    const what = topic.replace(/^.*\b(?:for|to|pour) /, "");
    const aboutWork = namesWork(what) || /\bmy\b/.test(topic) || PLAN_ENTRY.test(what) && what !== topic;
    return aboutWork || !mentionsSomethingElse(topic) && (listed || leadsToOwnWork(before) || /effort/.test(topic));
  }
  const ends =
    /§(?: total| max)?(?:$| ?[,.!?:)—–-]| (?:left|to|remaining|more|for|if|including|pour|depending|should|will))/;
  if (!ends.test(text)) return false;
  if (listed) {
    if (frames.NOT_A_FORECAST.test(lead) || mentionsOthers(lead) || /\b(?:did|done)\b/.test(lead)) return false;
    const isPlan = /\b(?:time|temps)$/.test(topic) || announcesWork(lead) && !frames.SETS_A_VALUE.test(lead);
    return NAMES_ESTIMATE.test(lead) || isPlan && PLAN_ENTRY.test(sentence) && !mentionsSomethingElse(topic);
  }
  if (/^total\b/.test(topic)) return NAMES_ESTIMATE.test(lead) || announcesWork(lead);
  if (/\b(?:is|of|at|est|de)$/.test(topic)) return false;
  if (topic !== "" && !/^(?:there|close|done|soon)$/.test(topic)) {
    if (!guessed) return SIZES_IT.test(topic);
    return namesWork(topic) || IT_IS_WORK.test(topic) ||
      announcesWork(topic) && !mentionsSomethingElse(topic.replace(/ (?:the|a) .* /, " ")) && !/\bset\b|¤/.test(topic);
  }
  if (NAMES_ESTIMATE.test(before) || /\bhow long\b/.test(before)) return !mentionsSomethingElse(before);
  const ahead = topic !== "" || announcesWork(before) || /^(?:almost|nearly) |\bleft$/.test(before) ||
    /\bmore\b/.test(figure) ||
    /§,? (?:left|to|more|max|for|pour|should)\b/.test(text);
  return ahead && leadsToOwnWork(before);
}

function clauseOf(mention: Mention): Clause {
  const sentence = withoutHedges(mention.sentence);
  const clauses = sentence.split(CLAUSE_BREAK).map((clause) => clause.trim());
  const position = clauses.findIndex((clause) => clause.includes("§"));
  const text = clauses[position];
  const before = clauses.slice(0, position).join(", ") || mention.lead;
  const guessed = HEDGED.test(mention.sentence) || VAGUE.test(mention.figure);
  return { ...mention, sentence, text, before, guessed, label: text.slice(0, text.indexOf("§")) };
}

/**
 * No frame fits, but nothing in the clause could own the figure except the work in hand: it names no process, setting
 * or other person, and the figure is no value that a verb sets.
 */
function nothingElseOwnsIt({ text, label, sentence, lead, before, listed, guessed }: Clause): boolean {
  const near = `${phrasesOf(label).at(-1)} `.trimStart();
  const after = text.slice(label.length).replace(/\b(?:and|given|because|since)\b.*/, "");
  if (listed || mentionsSomethingElse(near) || frames.SETS_A_VALUE.test(near) || sentence.endsWith("?")) return false;
  if (!guessed && /(?:^|\b(?:is|be)|'s) ?$/.test(near) && !LOOKS_AHEAD.test(after)) return false;
  if (SPEAKER.test(near)) return frames.SPEAKER_AT_WORK.test(near + after);
  if (mentionsSomethingElse(after) || !leadsToOwnWork(before) || frames.SETS_A_VALUE.test(label)) return false;
  const topic = sentence.slice(0, sentence.indexOf("§") - near.length) || lead;
  const aboutWork = announcesWork(topic) || announcesWork(lead) || mentionsWork(topic);
  const subject = near.split(LOOKS_AHEAD)[0].trim();
  if (LOOKS_AHEAD.test(` ${near}`) && (frames.POINTS_BACK.test(subject) || namesWork(subject))) {
    return frames.SPANS.test(near);
  }
  if (frames.GOVERNED.test(near)) return false;
  if (LOOKS_AHEAD.test(near + after)) return NOBODY_ELSE.test(near) || aboutWork && frames.TAKES.test(` ${near}§`);
  if (!NOBODY_ELSE.test(near) || frames.NOT_A_FORECAST.test(topic) || LOOKS_BACK.test(topic)) return false;
  return aboutWork || LOOKS_AHEAD.test(topic) || near === "" && !mentionsSomethingElse(topic) && !/[¤\d]/.test(topic);
}

/** Whether the duration is how long the writer says that their own coming work will take. */
export function isOwnComingWork(mention: Mention): boolean {
  const clause = clauseOf(mention);
  const { text, label, sentence } = clause;
  const fits = (frame: RegExp): boolean => frame.test(text);
  if (frames.NO_SPAN_OF_WORK.some(fits)) return false;
  // An opening phrase has a tense of its own: "Given what the last one took, I'll need §".
  const main = label.replace(/^(?!according|selon|d'apres).*[,:—–] (?=(?:i|it|this|the|je)\b|j')/, "");
  if (frames.NOT_A_FORECAST.test(main) || /§ (?:\w+ )?(?:was|were|took)\b/.test(text)) return false;
  if (frames.SPEAKER_SPENDS.some(fits)) return !/\b(?:wait|sleep|pause)\w* (?:for )?$/.test(label);
  if (frames.SOMEBODY_ELSES.some(fits)) return false;
  if (frames.SPEAKER_FORECASTS.some(fits)) {
    const purpose = text.match(/§ (?:for|pour) (.*?)\.?$/)?.[1];
    return purpose === undefined || namesWork(purpose) || !mentionsSomethingElse(purpose) && !/\ballow §/.test(text);
  }
  if (frames.DEADLINE.test(text)) return promisesResult(clause);
  // After "Done.", a bare total or amount is the time that was spent.
  const isTally = /^total\b/.test(label) || /: $/.test(label) && AMOUNT_OF_WORK.test(text);
  if (isTally && [clause.before, label].some((words) => REPORTS_DONE.test(words))) {
    if (!STILL_TO_COME.test(`${clause.before} ${mention.sentence}`)) return false;
  }
  if (AMOUNT_OF_WORK.test(text)) return !mentionsOthers(main) && !LOOKS_BACK.test(main);
  if (SIZED_WORK.test(text)) return !mentionsOthers(main);
  if (/^(?:give it )?$/.test(label) && THEN_DONE.test(sentence)) return true;
  return workTakes(clause) || standsAlone(clause) || nothingElseOwnsIt(clause);
}
