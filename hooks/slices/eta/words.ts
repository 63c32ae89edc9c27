/** Lower case, without accents, with plain apostrophes: the form that every word pattern here is written for. */
export function fold(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/[‘’]/g, "'").toLowerCase();
}

/** The words of a folded text. Letters of any script count, so that every language gets its own vocabulary. */
export function wordsOf(folded: string): string[] {
  return folded.match(/[a-z0-9\u00c0-\u1fff\u3040-\ud7a3]+/g) ?? [];
}

/** Joins patterns that are separated by white space into one group of alternatives. `_` stands for a space. */
export function anyOf(patterns: string): string {
  return `(?:${patterns.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
}

/** Matches any of the patterns as whole words. */
export function wholeWords(patterns: string): RegExp {
  return new RegExp(`\\b${anyOf(patterns)}\\b`);
}
