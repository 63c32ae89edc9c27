const TOKEN = /([!@+*?])\(([^()]*)\)|\*+|\[([!^]?)((?:0-9|a-z|A-Z|a-f|[\w.])+)\]|\[.+?\]+|\\?\W/gs;

/** A shell pattern (`*`, `?`, `[a-z]`, `!(a|b)`) as the source of a regular expression. `*` matches slashes too. */
export function wildcardSource(pattern: string): string {
  return pattern.replace(TOKEN, (token, operator, choices, not, set) => {
    const either = operator && `(?:${choices.split("|").map(wildcardSource).join("|")})`;
    // What is not worked out here matches too much, which is the safe side for a guard.
    if (operator) return operator === "!" ? `(?!${either}$).*` : operator === "@" ? either : ".*";
    if (set) return `[${not ? "^" : ""}${set}]`;
    if (token[0] === "*") return ".*";
    return token === "?" || token[0] === "[" && token.length > 1 ? "." : `\\${token.at(-1)}`;
  });
}
