/** What the estimator sees of a prompt. The words cannot be read back from it. */
import { FEATURE_CHARS } from "../limits.ts";
import { fold, wordsOf } from "../words.ts";

/** Words share this many weights, so the model's size is fixed. */
export const SLOTS = 4096;

export interface PromptFeatures {
  /** The names of the signs that the prompt shows. */
  signs: string[];
  /** The slots of its distinct words, sorted. */
  words: number[];
  /** The slots of its first word, first two words and first eight words. */
  openings: number[];
}

/** Everyday words of programmers, by what they ask for. A word counts with any ending. */
const KINDS_OF_WORD = {
  build: "implement build creat add writ generat develop scaffold migrat ajout cree ecri",
  fix: "fix address resolv solv repair handl corrig repar",
  refactor: "refactor rewrit rework simplif split extract clean restructur nettoi",
  test: "test e2e coverage lint",
  review: "review audit analy investigat research explor debug diagnos",
  plan: "plan design spec phase step task etape tache",
  git: "commit push stag stash branch pull merg rebas",
  tell: "explain tell show give summar list describ mean print expliqu montr",
  muse: "think wonder maybe sense opinion thought feel sure right pens",
  all: "all every each whole entire both full complete tout tous chaque",
  deep: "deep thorough careful comprehensive ultrathink parallel agent subagent",
  trouble: "fail error bug broken crash still issue wrong erreur",
  go: "let please ahead proceed continu",
  run: "run execut try start launch lanc",
} as const;

/** Short stems begin too many other words, so they take only these endings. */
const ENDINGS = new Set(["", "s", "e", "es", "ed", "ing", "ning", "ly"]);
const STEMS = Object.entries(KINDS_OF_WORD).map(([kind, stems]) => ({ kind, stems: stems.split(" ") }));

const SHAPES: Readonly<Record<string, RegExp>> = {
  question: /\?/,
  ends_in_question: /\?$/,
  slash_command: /^\//,
  asks_what: /^(?:\w+,? )?(?:what|why|how|where|when|which|who|pourquoi|quel\w*)\b/,
  request: /\b(?:can|could) (?:you|we)\b|\bpeux-tu\b/,
  agrees: /^(?:yes|yeah|yep|yup|ok|okay|sure|go|y|do it|sounds good|oui|vas-y)\b/,
  choice: /^..?$/,
  lines: /\n/,
  heading: /^#+ /m,
  list: /^ *(?:\d+[.)]|[-*]) /m,
  path: /\w\/\w|\.\w{1,4}\b|@\w/,
  code: /`|\w_\w|\(\)/,
};

export function slotOf(token: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < token.length; i++) hash = Math.imul(hash ^ token.charCodeAt(i), 0x01000193);
  return ((hash ^ hash >>> 16) >>> 0) % SLOTS;
}

function kindsIn(words: readonly string[]): string[] {
  const has = (stem: string): boolean =>
    words.some((word) => word.startsWith(stem) && (stem.length > 4 || ENDINGS.has(word.slice(stem.length))));
  return STEMS.filter(({ stems }) => stems.some(has)).map(({ kind }) => kind);
}

export function featuresOf(prompt: string): PromptFeatures {
  const text = fold(prompt.slice(0, FEATURE_CHARS)).trim();
  const words = wordsOf(text);
  const kinds = kindsIn(words);
  const signs = [
    ...Object.keys(SHAPES).filter((name) => SHAPES[name].test(text)),
    ...kinds,
    ...kindsIn(words.slice(0, 3)).filter((kind) => kind === "build" || kind === "fix").map((kind) => `opens_${kind}`),
    ...words.length <= 2 ? ["terse"] : [],
    ...words.length <= 8 && kinds.includes("git") ? ["only_git"] : [],
  ];
  // Without its numbers, a routine prompt such as "review story 4" is the same each time.
  const routine = words.filter((word) => !/^\d+$/.test(word)).slice(0, 8);
  return {
    signs,
    words: [...new Set(words.map(slotOf))].sort((a, b) => a - b),
    openings: [words.slice(0, 1), words.slice(0, 2), routine].map((opening, i) => slotOf(`${i} ${opening.join(" ")}`)),
  };
}
