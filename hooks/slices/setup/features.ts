/** The opt-in features: offering them, and switching them on in the user's config. */
import { applyEdits, modify } from "jsonc-parser";
import { exactText } from "../../adapters/folder.ts";
import { type Cli, UsageError } from "../../kernel/command.ts";
import { type Config, configFrom } from "../../kernel/config/config.ts";
import { userConfigPath } from "../../kernel/config/load.ts";
import { parseJsonc } from "../../kernel/jsonc.ts";
import { MAX_CONFIG_BYTES } from "../../kernel/limits.ts";
import { nearestWord } from "../../kernel/nearest_word.ts";
import type { Scope } from "../../kernel/scope.ts";
import type { Slice } from "../../kernel/slice.ts";
import { table } from "../../kernel/table.ts";
import { code, printable } from "../../kernel/text.ts";
import { messageOf } from "../../kernel/values.ts";

/** The features that are off, and that the user has not decided on. */
export function offered({ slices, config }: Scope): Slice[] {
  return slices.filter(({ name, optIn, follows }) =>
    optIn && !follows && !config.isOn(name) && !config.user.slices?.[name]
  );
}

/** The slices that a list such as "trim, 3" names, by their names or their numbers in the offer. */
export function chosen(scope: Scope, list: string): string[] {
  const names = scope.slices.map(({ name }) => name);
  return list.toLowerCase().split(/[\s,]+/).filter(Boolean).map((word) => {
    const name = /^\d+$/.test(word) ? offered(scope)[Number(word) - 1]?.name : names.find((name) => name === word);
    if (name) return name;
    const near = nearestWord(word, names);
    throw new UsageError(
      `Cannot turn on ${code(word)}: there is no such feature.${near ? ` Did you mean ${near}?` : ""}`,
    );
  });
}

export function askForFeatures(cli: Cli): string[] {
  const { terminal } = cli;
  const rows = offered(cli).map(({ name, summary }, i) => [`${i + 1}`, terminal.colors.bold(name), summary]);
  if (rows.length === 0) return [];
  terminal.print(
    `Guards and the other defaults are on. These features are opt-in:\n${table(rows, { right: [0], indent: 2 })}`,
  );
  for (;;) {
    try {
      return chosen(cli, terminal.prompt("Turn on which? (numbers or names; Enter for none)"));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      terminal.warn(printable(error.message));
    }
  }
}

/** The config as it will be once these slices are on. */
export function withFeatures({ slices, config }: Scope, names: readonly string[]): Config {
  const levels = { ...config.user.slices, ...Object.fromEntries(names.map((name) => [name, "on" as const])) };
  return configFrom(slices, { ...config, user: { ...config.user, slices: levels } });
}

/** The text of the user's config with these slices on, and with its comments. */
export function configText({ world }: Scope, names: readonly string[]): string {
  const path = userConfigPath(world);
  try {
    const text = exactText(path, MAX_CONFIG_BYTES)?.replace(/^\ufeff/, "") || "{}\n";
    const section = Object.keys(parseJsonc(text).value).find((key) => key.toLowerCase() === "slices") ?? "slices";
    const formattingOptions = { insertSpaces: !text.includes("\n\t"), tabSize: 2 };
    return names.reduce(
      (text, name) => applyEdits(text, modify(text, [section, name], "on", { formattingOptions })),
      text,
    );
  } catch (error) {
    throw new Error(`Cannot turn features on in ${path}: ${messageOf(error)}`);
  }
}
