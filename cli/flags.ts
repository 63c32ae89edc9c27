import { parseArgs } from "node:util";
import { type Command, type Flags, type FlagValues, UsageError } from "../hooks/kernel/command.ts";
import { nearestWord } from "../hooks/kernel/nearest_word.ts";
import { code } from "../hooks/kernel/text.ts";

export interface Given {
  readonly flags: FlagValues<Flags>;
  readonly operands: string[];
}

/** Sorts a command's arguments into its flags and its operands. Throws a `UsageError`. */
export function readFlags({ flags: declared = {}, passesFlags }: Command, args: readonly string[]): Given {
  const options = Object.fromEntries(
    Object.entries(declared).map(([name, { value, short }]) => [
      name,
      { type: value ? "string" as const : "boolean" as const, ...short && { short } },
    ]),
  );
  const { tokens } = parseArgs({ args: [...args], options, strict: false, allowPositionals: true, tokens: true });
  const flags: Record<string, unknown> = {};
  const operandsAt = new Set<number>();
  for (const token of tokens) {
    if (token.kind === "option-terminator") continue;
    const flag = token.kind === "option" && Object.hasOwn(declared, token.name) ? declared[token.name] : undefined;
    if (token.kind === "positional" || (!flag && passesFlags)) {
      operandsAt.add(token.index);
    } else if (!flag) {
      const near = nearestWord(token.name, Object.keys(declared));
      throw new UsageError(
        `Cannot use ${code(token.rawName)}: there is no such flag.${near ? ` Did you mean \`--${near}\`?` : ""}`,
      );
    } else if (!flag.value) {
      if (token.value !== undefined) throw new UsageError(`Cannot use ${token.rawName}: it takes no value.`);
      flags[token.name] = true;
    } else if (token.value === undefined || (!token.inlineValue && token.value.startsWith("--"))) {
      throw new UsageError(`Cannot use ${token.rawName}: it needs a value (${flag.value}).`);
    } else {
      flags[token.name] = flag.multiple ? [...flags[token.name] as string[] ?? [], token.value] : token.value;
    }
  }
  return { flags: flags as FlagValues<Flags>, operands: [...operandsAt].map((index) => args[index]) };
}
