/** Whether a search of a folder would print a value from an `.env` file in it. */
import { basename, join } from "pathe";
import type { Hook } from "../../../kernel/hook.ts";
import { literal } from "../../../kernel/shell/arguments.ts";
import type { Call, Word } from "../../../kernel/shell/script.ts";
import { wildcardSource } from "../../../kernel/shell/wildcard.ts";
import { searchesForSecret } from "../categories.ts";
import { MAX_GIVEN_BYTES } from "../limits.ts";
import { filesRead, SEARCH_VALUED } from "./readers.ts";

/** The `.env` files that lie straight in a folder. */
export function envFilesIn(folder: string | null, { world }: Hook): Word[] {
  const names = folder && world.files.stat(folder)?.kind === "folder" ? world.files.list(folder) : null;
  return (names ?? []).filter((name) => name.startsWith(".env")).map((name) => literal(join(folder!, name)));
}

/** The `.env` files at the top of a recursive search in which it matches a line that has a value. */
export function envFilesMatched(search: Call, hook: Hook): Word[] {
  if (!searchesForSecret(search)) return [];
  const { has, values, operands } = search.parse(SEARCH_VALUED);
  // Unless it is told otherwise, ripgrep leaves out what git ignores.
  if (has("-o", "--only-matching", "-t", "--type") || search.program === "rg" && !has("-u", "--no-ignore")) return [];
  const globs = values("--include", "-g", "--glob").map(({ text }) => text);
  const wanted = globs.filter((glob) => glob[0] !== "!");
  const spared = [
    ...values("--exclude").map(({ text }) => text),
    ...globs.flatMap((glob) => glob[0] === "!" ? glob.slice(1) : []),
  ];
  const isAmong = (patterns: string[], path: string): boolean =>
    patterns.some((pattern) => new RegExp(`^${wildcardSource(pattern)}$`).test(basename(path)));
  const fold = (text: string): string => has("-i", "--ignore-case") ? text.toLowerCase() : text;
  // Each alternative is taken as plain text, so no pattern of the command is ever run.
  const sought = (has("-e", "--regexp") ? values("-e", "--regexp") : operands.slice(0, 1))
    .flatMap(({ text }) => fold(text).replace(/\\b|[\\^()]/g, "").split("|")).filter(Boolean);
  const showsValue = (line: string): boolean =>
    /^[^#=]+=["']?[^\s"']/.test(line) && sought.some((text) => line.includes(text));
  return filesRead(search).flatMap((root) => envFilesIn(search.path(root), hook)).filter(({ text: path }) =>
    (wanted.length === 0 || isAmong(wanted, path)) && !isAmong(spared, path) &&
    fold(hook.world.files.read(path, MAX_GIVEN_BYTES) ?? "").split("\n").some(showsValue)
  );
}
