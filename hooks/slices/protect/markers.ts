/** Finds the skips and suppressions that a change adds. */
import { type Change, lacking } from "./change.ts";
import { type Language, lex } from "./lexer.ts";

/** Markers that stand in for each other: swapping `@ts-ignore` for `@ts-expect-error` adds none. */
export interface Family {
  readonly language?: Language;
  readonly in: "code" | "comments";
  readonly pattern: RegExp;
}

const inCode = (language: Language, pattern: RegExp): Family => ({ language, in: "code", pattern });
/** A directive opens its comment. Further in, it is being talked about. */
const directive = (source: string): Family => ({
  in: "comments",
  pattern: new RegExp(String.raw`(?://|/\*\*?|#|<!--)[ \t]*(?:${source})(?![\w-])`, "gi"),
});

export const RUST_SKIPS: readonly Family[] = [inCode("rust", /#\[(?:cfg_attr\(.{1,200}, *)?ignore\b/g)];

export const SKIPS: readonly Family[] = [
  inCode(
    "js",
    /(?<![\w$])(?:it|test|describe|suite|context|specify|bench|this|t|ctx)(?:\s*\.\w+){0,3}?\s*\.(?:skip|todo|skipIf|fixme|ignore)\b/g,
  ),
  inCode("js", /(?<![\w$.])x(?:it|test|describe|context)(?=\s*[(.])|\b(?:skip|ignore) ?: *true\b/g),
  inCode(
    "js",
    /(?<![\w$])(?:it|test|describe|suite|context|specify|bench)(?:\s*\.\w+){0,3}?\s*\.only\b|^[ \t]*f(?:it|describe)\( +,|\bonly ?: *true\b/gm,
  ),
  inCode(
    "python",
    /\b(?:pytest|mark)\.(?:skip|skipif|xfail)\b|\bunittest\.(?:skip\w*|expectedFailure)|@(?:skip(?:If|Unless)?|expectedFailure)\b|\.skipTest\(|\braise (?:\w+\.)?SkipTest\b/g,
  ),
  inCode("go", /\b(?:[tbf]|tb|T\(\))\.Skip(?:f|Now)?\(/g),
  inCode("jvm", /@(?:Disabled\w*|Ignore)\b|\[Ignore\b|\(Skip *=/g),
  inCode("ruby", /^[ \t]*(?:x(?:it|describe|context)|skip)\b(?! *=)|\bskip: *true\b/gm),
  ...RUST_SKIPS,
];

export const SUPPRESSIONS: readonly Family[] = [
  directive("(?:es|ox|style)lint-disable-(?:next-)?line|(?:biome|deno-lint)-ignore"),
  directive("(?:es|ox|style)lint-disable|biome-ignore-(?:all|start)|deno-lint-ignore-file"),
  directive("@ts-(?:ignore|expect-error)"),
  directive("@ts-nocheck"),
  directive("noqa|pylint: *disable(?:-next)?"),
  directive("(?:ruff|flake8): *noqa|pylint: *skip-file"),
  directive("(?:type|pyright): *ignore"),
  directive(String.raw`mypy: *(?:ignore|disable|allow)[\w-]*|pyright: *(?:basic|report\w+ *= *(?:false|none))`),
  directive("nolint(?:nextline|begin)?|lint:(?:file-)?ignore|rubocop: *(?:disable|todo)|shellcheck +disable"),
  inCode("rust", /#!?\[(?:cfg_attr\(.{1,200}, *)?(?:allow|expect)\(/g),
  inCode("jvm", /@(?:file:)?Suppress(?:Warnings|Lint)?\b/g),
];

/** A line with a marker that the change adds. One that only moves, or is reworded, is not added. */
export function addedMarker({ path, before, after }: Change, families: readonly Family[]): string | undefined {
  if (typeof after !== "string" || before === undefined) return;
  const now = markedLines(path, after, families);
  if (now.every((lines) => lines.length === 0)) return;
  const then = markedLines(path, before ?? "", families);
  const grown = now.findIndex((lines, at) => lines.length > then[at].length);
  return grown < 0 ? undefined : lacking(now[grown], then[grown])[0];
}

function markedLines(path: string, text: string, families: readonly Family[]): string[][] {
  const lexed = lex(path, text);
  const lineAt = (at: number): string => {
    const near = text.slice(Math.max(0, at - 40), at).split("\n").pop()!;
    return (near + text.slice(at, at + 200).split("\n")[0]).trim();
  };
  return families.map(({ language, in: part, pattern }) =>
    lexed && (language ?? lexed.language) === lexed.language
      ? [...lexed[part].matchAll(pattern)].map(({ index }) => lineAt(index!))
      : []
  );
}
