/** Words to compare: in lower case, without emphasis, code marks or whatever else stands around them. */
export function wordsOf(text: string): string {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? "";
}

export function startsWithWords(text: string, start: string): boolean {
  return `${wordsOf(text)} `.startsWith(`${wordsOf(start)} `);
}
