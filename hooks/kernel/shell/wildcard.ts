/** A shell pattern (`*`, `?`, `[a-z]`) as the source of a regular expression. `*` matches slashes too. */
export function wildcardSource(pattern: string): string {
  return pattern.replace(/\*+|\[([!^]?)((?:0-9|a-z|A-Z|a-f|[\w.])+)\]|\[.+?\]+|\\?\W/gs, (token, not, set) => {
    if (set) return `[${not ? "^" : ""}${set}]`;
    if (token[0] === "*") return ".*";
    // Any other bracket counts as any character: matching too much is the safe side for a guard.
    return token === "?" || token[0] === "[" && token.length > 1 ? "." : `\\${token.at(-1)}`;
  });
}
