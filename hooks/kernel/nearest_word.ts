/** The word that `typed` most likely is a slip for, if one is near enough. */
export function nearestWord(typed: string, words: readonly string[]): string | undefined {
  const bare = (word: string): string => word.slice(0, 100).toLowerCase().replace(/[-_]/g, "");
  const ranked = words.map((word) => ({ word, edits: distance(bare(typed), bare(word)) })).sort((a, b) =>
    a.edits - b.edits
  );
  return ranked[0]?.edits <= Math.max(2, typed.length / 4) ? ranked[0].word : undefined;
}

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}
