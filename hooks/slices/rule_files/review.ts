/** What can be said of a rule file without a model. */
import { readFrontMatter } from "../../kernel/front_matter.ts";
import { code } from "../../kernel/text.ts";
import { EXAMPLES, MAX_PATTERN_CHARS, MAX_PATTERNS } from "./limits.ts";
import { expand, matching, patternsIn } from "./patterns.ts";

export interface Review {
  /** How many files load it, or `always`. */
  readonly loads: number | "always";
  readonly patterns: readonly { pattern: string; matches: number; examples: string[] }[];
  readonly faults: readonly string[];
}

/** What other tools, and slips of the pen, call `paths`. */
const LOOKALIKES = /^(paths?|globs?|applyto|files|filematchpattern)$/i;

export function reviewRule(text: string, files: readonly string[]): Review {
  const { fields, body, bodyLine, fault } = readFrontMatter(text);
  const late = bodyLine > 1 && !text.startsWith("---");
  const given = late ? [] : [fields.paths ?? []].flat(Infinity);
  const texts = given.filter((entry) => typeof entry === "string");
  const { faults, ...scope } = reviewPatterns(texts.flatMap(patternsIn), files);
  const hint = /^\s*(paths:|-)\s*\[?[*{!]/m.test(text.slice(0, text.length - body.length))
    ? ". Put each pattern in quotes"
    : "";
  const found = [
    fault && `line ${fault.line}: ${fault.text}${hint}`,
    late && "the front matter must start on line 1, or Claude Code takes it for text",
    ...Object.keys(fields).filter((key) => key !== "paths" && LOOKALIKES.test(key))
      .map((key) => `Claude Code ignores ${code(key)}: the key is \`paths\``),
    texts.length < given.length && "`paths` holds something that is not text: put each pattern in quotes",
    "paths" in fields && !late && texts.join("").trim() === "" && "`paths` is empty, so the rule always loads",
    !fault && body.trim() === "" && "it has no text",
  ];
  return { ...scope, faults: [...found.filter((fault) => typeof fault === "string"), ...faults] };
}

export function reviewPatterns(written: readonly string[], files: readonly string[]): Review {
  const unusable = (fault: string): Review => ({ loads: 0, patterns: [], faults: [fault] });
  const expanded: string[][] = [];
  let total = 0;
  for (const pattern of written) {
    if (pattern.length > MAX_PATTERN_CHARS) return unusable(`${code(pattern)} is over ${MAX_PATTERN_CHARS} characters`);
    const all = expand(pattern);
    total += all?.length ?? Infinity;
    if (total > MAX_PATTERNS) return unusable(`\`paths\` expands to more than ${MAX_PATTERNS} patterns`);
    expanded.push(all!);
  }
  const patterns = written.map((pattern, i) => {
    // A `!` pattern is tested by what it would take out.
    const matches = matching(expanded[i].map((one) => one.replace(/^!/, "")), files);
    return { pattern, matches: matches.length, examples: matches.slice(0, EXAMPLES) };
  });
  const all = expanded.flat();
  const loads = all.every((pattern) => pattern === "**" || pattern === "") ? "always" : matching(all, files).length;
  const faults = patterns.filter(({ matches }) => matches === 0 && loads !== "always")
    .map(({ pattern }) =>
      `${code(pattern)} matches no file${/^\.\/|\\/.test(pattern) ? ": write it as `dir/name`" : ""}`
    );
  if (loads === 0 && faults.length === 0) faults.push("its `!` patterns leave no file");
  return { loads, patterns, faults };
}
