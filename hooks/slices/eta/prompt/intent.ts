/** What a folded prompt does in the conversation, apart from the work that it asks for. */
import type { Category } from "../turn.ts";
import { anyOf, wholeWords, wordsOf } from "../words.ts";

const PLEASANTRY = anyOf(
  `ok(?:ay)? yes yeah yep sure no nope go(?:_ahead|_on)? continue proceed do_it keep_going carry_on
  please thanks?(?:_you)? (?:so|very)_much a_lot great perfect nice cool good(?:_job|_work|_morning|_night)? awesome
  (?:that_)?(?:looks|sounds)_(?:good|great) lgtm hi hello hey there claude bye how_are_you(?:_doing)?(?:_today)? got_it
  for_(?:the|your|all_the)_help oui non d'accord vas-y allez-y merci(?:_beaucoup)? parfait super bonjour salut ca_va
  ca_marche c'est_(?:bon|parfait) s'il_(?:te|vous)_plait`,
);
const SMALL_TALK = new RegExp(`^(?:\\W*${PLEASANTRY}\\b)+\\W*$`);
const SAME_WORK = wholeWords(`same_(?:fix|bug|task|issue|problem|thing|error|change|work|feature)
  (?:continue|carry_on|keep_going)_(?:with|on)_(?:that|this|it) where_you_left_off
  meme_(?:correctif|correction|bug|tache|probleme|chose|erreur)`);
const FILLER = new Set("the and for with that this please can you les des une dans pour que".split(" "));

/** Thanks, a greeting or a go-ahead, and nothing else. */
export function isSmallTalk(folded: string): boolean {
  return folded.length < 100 && SMALL_TALK.test(folded);
}

/** A prompt that lets an open turn go on, and asks for nothing new. */
export function isAcknowledgement(folded: string, category: Category): boolean {
  return category === "other" && folded.length < 40 && !folded.startsWith("/") || isSmallTalk(folded);
}

export function saysSameWork(folded: string): boolean {
  return SAME_WORK.test(folded);
}

/** The distinct words that say what a prompt is about. */
export function topicWords(folded: string): string[] {
  return [...new Set(wordsOf(folded))].filter((word) => word.length > 2 && !FILLER.has(word));
}

/** Whether two topics have more words in common than apart. */
export function shareMostWords<T>(a: readonly T[], b: readonly T[]): boolean {
  const shared = a.filter((word) => b.includes(word)).length;
  return shared > (a.length + b.length - shared) / 2;
}

/** "Stop auto-eta", as opposed to "stop auto-eta from crashing in eta.ts". */
export function turnsAutoEtaOff(folded: string): boolean {
  if (!/auto[- ]?eta/.test(folded)) return false;
  const order = String
    .raw`(?:stop|disable|turn off|switch off|no more|arrete[rz]?|desactive[rz]?|coupe[rz]?) (?:the |l')?auto[- ]?etas?` +
    String.raw`|(?:turn|switch) (?:the )?auto[- ]?eta off|auto[- ]?eta off`;
  const rest = folded.replace(new RegExp(`\\b(?:${order})\\b`), "");
  const aboutCode = wholeWords(
    `from when if in code function module files? tests? flag option setting feature hook class
    method command implement\\w* add fix refactor\\w* why how don't not never dans quand si fonction fichier pas`,
  );
  return rest !== folded && rest.length < 60 && !aboutCode.test(rest) && !/[`"/_(]|\.\w/.test(rest);
}
