import { anyOf } from "../words.ts";

/** A length of time found in a text. */
export interface Duration {
  start: number;
  end: number;
  seconds: number;
}

const NUMBERS: Record<string, number> = {
  ...counted("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen", 1, 1),
  ...counted("seventeen eighteen nineteen", 17, 1),
  ...counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
  ...counted("un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize", 1, 1),
  ...counted("vingt trente quarante cinquante soixante", 20, 10),
  ...counted("dizaine vingtaine trentaine quarantaine cinquantaine", 10, 10),
  ...{ une: 1, couple: 2, few: 3, several: 3, quelques: 3, plusieurs: 3, dozen: 12, douzaine: 12, quinzaine: 15 },
};

const HOUR = 3600;
const DAY = 24 * HOUR;
const UNITS: [pattern: string, seconds: number][] = [
  ["second(?:e?s)?|secondes?|secs?", 1],
  ["minutes?|mins?|mn", 60],
  ["hours?|hrs?|heures?", HOUR],
  ["afternoon|morning|apres-midi|matinee", 4 * HOUR],
  ["(?:work)?days?|jours?|journees?", DAY],
  ["weeks?|wks?|semaines?", 7 * DAY],
  ["fortnight", 14 * DAY],
  ["months?|mois", 30 * DAY],
];
const LETTERS: Record<string, number> = { s: 1, m: 60, h: HOUR, d: DAY, j: DAY };

const WORD = `(?:${Object.keys(NUMBERS).join("|")})\\b`;
const DIGITS = String.raw`(?:\d+/[234]|\d+(?:,\d{3})*(?:[.,]\d+)?(?: ?[½¼¾])?|[½¼¾])`;
const SPELLED = `(?:(?:an?|une) (?:good |bonne |petite )?)?${WORD}(?:[- ]${WORD})?(?: of| de| d')?`;
const COUNT = `(?:${DIGITS}|${SPELLED})(?: and a half)?`;
const FRACTION = anyOf(`half(?:[-_]an?)? an?_half (?:an?_)?quarter(?:[-_]of)?(?:[-_]an)? three[-_]quarters_of_an
  (?:une?_(?:\\w+_)?)?demi (?:une?_(?:\\w+_)?|trois_)?quarts?_d'`);
const FILLER = anyOf(`more full whole good solid extra additional further focused working business short quick entire
  bonnes? petites? grosses? autres?`);
const UNIT = `(?:${UNITS.map(([pattern]) => pattern).join("|")})`;
const PART = new RegExp(
  `(?<![\\w.:/$#])(?:(?<count>${FRACTION}|${COUNT}|an?\\b|another|(?<=within )the|the next|the rest of the|most of (?:the|a)|all)\\+?` +
    `(?:[- ]${FILLER})*[- ]?(?<unit>${UNIT})\\b|(?<digits>${DIGITS}) ?(?<letter>[smhdj])(?![a-z']))` +
    `(?<tail>(?<=h|heures?) ?[0-5]\\d\\b(?! ?(?:m|%|[a-z]+s\\b))| and a half| et demie?| et quart| (?:or|ou) (?:two|three|deux|trois)\\b(?! ${UNIT}))?`,
  "g",
);
const BETWEEN = /(?:between|entre) $/;
const RANGE_START = new RegExp(
  `(?:(?:between|entre) ${COUNT} (?:and|et) |\\b${COUNT}(?: ?[-–—] ?|-? (?:to|or|a|ou)[- ]))$`,
);

function counted(words: string, first: number, step: number): Record<string, number> {
  return Object.fromEntries(words.split(" ").map((word, index) => [word, first + index * step]));
}

function valueOf(count: string): number {
  if (/quart/.test(count)) return /three|trois/.test(count) ? 0.75 : 0.25;
  const half = /half|demi|½/.test(count) ? 0.5 : count.includes("¼") ? 0.25 : count.includes("¾") ? 0.75 : 0;
  const digits = count.replace(/,(?=\d{3})/g, "").replace(",", ".").match(/([\d.]+)(?:\/(\d))?/);
  if (digits) return Number(digits[1]) / Number(digits[2] ?? 1) + half;
  // In "une dizaine" the first word is an article.
  const words = count.replace(/^une (?=\w)/, "").split(/[- ]/);
  return words.reduce((sum, word) => sum + (NUMBERS[word] ?? 0), half) || 1;
}

function secondsOf({ count, digits, unit, letter, tail = "" }: Record<string, string>): number {
  const size = unit ? UNITS.find(([pattern]) => new RegExp(`^(?:${pattern})$`).test(unit))![1] : LETTERS[letter];
  if (/^ ?\d/.test(tail)) return valueOf(count ?? digits) * size + Number(tail) * 60;
  if (/^ o[ru] /.test(tail)) return valueOf(tail) * size;
  return (valueOf(count ?? digits) + (tail ? valueOf(tail) : 0)) * size;
}

/** The durations in a folded text, in order. A range counts as its upper end, and "1h 30m" as one duration. */
export function findDurations(folded: string): Duration[] {
  const found: Duration[] = [];
  // A space between "1h" and "30m" lets one pattern read both; the positions are moved back below.
  const joints = [...folded.matchAll(/(?<=\d[hm])(?=\d+(?:m|min|s)\b)/g)].map((joint) => joint.index!);
  const spaced = folded.replace(/(?<=\d[hm])(?=\d+(?:m|min|s)\b)/g, " ");
  const original = (at: number): number => at - joints.filter((joint, index) => joint + index < at).length;
  for (const match of spaced.matchAll(PART)) {
    // "A second pass" counts no seconds.
    if (/^(?:an?|une|another) seconde?$/.test(match[0])) continue;
    const start = original(match.index!);
    const end = original(match.index! + match[0].length);
    const seconds = secondsOf(match.groups!);
    const last = found.at(-1);
    const gap = last && folded.slice(last.end, start);
    if (last && seconds < last.seconds && /^(?: ?| and | et )$/.test(gap!)) {
      Object.assign(last, { end, seconds: last.seconds + seconds });
    } else if (last && seconds > last.seconds && joinsRange(folded.slice(0, last.start), gap!)) {
      const opener = folded.slice(0, last.start).match(BETWEEN)?.[0] ?? "";
      Object.assign(last, { start: last.start - opener.length, end, seconds });
    } else {
      const lower = folded.slice(Math.max(0, start - 40), start).match(RANGE_START);
      found.push({ start: start - (lower?.[0].length ?? 0), end, seconds });
    }
  }
  return found;
}

function joinsRange(before: string, gap: string): boolean {
  if (/^ (?:and|et) $/.test(gap)) return BETWEEN.test(before);
  return /^(?: ?[-–—] ?| (?:to|or|a|ou) |,? (?:maybe|possibly|perhaps|voire|peut-etre) )~?$/.test(gap);
}
