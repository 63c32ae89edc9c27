import type { Category } from "../turn.ts";
import { wholeWords } from "../words.ts";

/** In order of precedence. `bugfix` comes first, but yields to the categories in `BEFORE_BUGFIX`. */
const WORDS: readonly (readonly [Category, string])[] = [
  [
    "bugfix",
    `(?:bug|hot)?fix(?:e[sd]|ing)? bug(?:s|gy)? errors? broken? crash(?:e[sd]|ing)? fail(?:s|ed|ing|ures?)?
    corrig(?:e[rsz]?|ee?s?|eons) correctifs? repar(?:e[rsz]?|ons) erreurs? bogues? casse(?:e|s|es)? plant(?:e|ent|age)
    echou(?:e|ent) echecs?`,
  ],
  ["test", "test(?:s|ed|ing|e[rsz]?)? specs? e2e coverage mock(?:s|ed|ing)? couverture"],
  [
    "debug",
    `debug(?:s|ged|ging|ger)? trac(?:e[sd]?|ing) investigat(?:e[sd]?|ing|ions?) diagnos(?:e[sd]?|ing|is|tic)
    debog(?:ue[rsz]?|age) debugue[rsz]? diagnostique[rsz]? enquete[rsz]? investigue[rsz]?`,
  ],
  [
    "refactor",
    `refactor(?:s|ed|ing|ise[rsz]?|isation)? renam(?:e[sd]?|ing) extract(?:s|ed|ing)? mov(?:e[sd]?|ing)
    split(?:s|ting)? clean(?:s|ed|ing|up)? simplif(?:y|ying|ie[dsrz]?) renomme[rsz]? extrai(?:s|t|re) deplace[rsz]?
    decoupe[rsz]? nettoie nettoy(?:e[rz]|age) refacto`,
  ],
  ["docs", "docs? document(?:s|ed|ing|ation|e[rsz]?)? readmes? comment(?:s|ed|ing|aires?|e[rsz]?)? changelogs?"],
  [
    "config",
    `configs? configur(?:e[sdrz]?|ing|ations?) set_?ups? install(?:s|ed|ing|ations?|e[rsz]?)? dependenc(?:y|ies)
    eslint ci docker(?:file)? dependances? parametre[rz]`,
  ],
  [
    "review",
    "review(?:s|ed|ing)? prs? audit(?:s|ed|ing|e[rsz]?)? inspect(?:s|ed|ing|ion|e[rsz]?)? reli(?:s|re|sez) relecture revue",
  ],
  [
    "feature",
    `add(?:s|ed|ing)? creat(?:e[sd]?|ing) implement(?:s|ed|ing|ation|e[rsz]?)? build(?:s|ing)? built new
    ajout(?:e[rsz]?|ons)? cree[rsz]? construi(?:s|re|sez) nouve(?:l|lles?|aux?)`,
  ],
];

const BEFORE_BUGFIX: readonly Category[] = ["test", "debug", "refactor", "config", "review"];
const PATTERNS = WORDS.map(([category, words]) => ({ category, pattern: wholeWords(words) }));

/** In French "comment" means "how" and "ci" ends "celui-ci": neither says what the work is. */
const FRENCH_LOOKALIKES =
  /\bcomment(?= (?:ca|est|faire|je|on|tu|fonctionne|marche|puis|\w+er (?:le|la|les|un|une|ce))\b)|(?<=\b(?:celui|celles?|ceux|fois))-ci\b|\bci-(?=dess|joint|apres)/g;

/** The kind of work that a folded prompt asks for. */
export function classify(folded: string): Category {
  // A slash command's name counts by its parts. In other names, such as `test_user`, the parts are not words.
  const text = folded.replace(/^\/\S+/, (name) => name.replaceAll("_", " ")).replace(FRENCH_LOOKALIKES, "");
  const first = PATTERNS.find(({ pattern }) => pattern.test(text))?.category ?? "other";
  if (first !== "bugfix") return first;
  return PATTERNS.find(({ category, pattern }) => BEFORE_BUGFIX.includes(category) && pattern.test(text))?.category ??
    first;
}
