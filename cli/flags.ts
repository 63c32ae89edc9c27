import { parseArgs } from "node:util";
import { type Command, type Flag, type Flags, type FlagValues, UsageError } from "../hooks/kernel/command.ts";
import { nearestWord } from "../hooks/kernel/nearest_word.ts";
import { code } from "../hooks/kernel/text.ts";

export interface Given {
  readonly flags: FlagValues<Flags>;
  readonly operands: string[];
}

/** Sorts a command's arguments into its flags and its operands. Throws a `UsageError`. */
export function readFlags({ flags: declared = {}, passesFlags }: Command, args: readonly string[]): Given {
  const options = Object.fromEntries(
    Object.entries(declared).map(([name, { value, short, multiple = false }]) => [
      name,
      { type: value ? "string" as const : "boolean" as const, multiple, ...short && { short } },
    ]),
  );
  const [own, passed] = passesFlags ? partition(declared, args) : [[...args], []];
  // Not strict, so that the messages are ours.
  const { values, positionals } = parseArgs({ args: own, options, strict: false, allowPositionals: true });
  for (const [name, given] of Object.entries(values)) check(name, [given].flat(), declared);
  return { flags: { ...values } as FlagValues<Flags>, operands: [...positionals, ...passed] };
}

function check(name: string, given: readonly unknown[], declared: Flags): void {
  const spelt = code(name.length > 1 ? `--${name}` : `-${name}`);
  if (!Object.hasOwn(declared, name)) {
    const near = name.length > 1 && nearestWord(name, Object.keys(declared));
    throw new UsageError(`Cannot use ${spelt}: there is no such flag.${near ? ` Did you mean \`--${near}\`?` : ""}`);
  }
  const { value } = declared[name];
  if (given.every((one) => value ? typeof one === "string" && !one.startsWith("--") : one === true)) return;
  throw new UsageError(`Cannot use ${spelt}: it ${value ? `needs a value (${value})` : "takes no value"}.`);
}

/** The declared flags with their values, and all the rest in its order. */
function partition(declared: Flags, args: readonly string[]): [own: string[], passed: string[]] {
  const flagOf = (arg: string): Flag | undefined =>
    Object.entries(declared).find(([name, { short }]) => arg.split("=")[0] === `--${name}` || arg === `-${short}`)?.[1];
  const [own, passed]: string[][] = [[], []];
  for (let i = 0; i < args.length; i++) {
    if (args[i] === "--") return [own, [...passed, ...args.slice(i + 1)]];
    const flag = flagOf(args[i]);
    (flag ? own : passed).push(args[i]);
    if (flag?.value && !args[i].includes("=")) own.push(...args.slice(++i, i + 1));
  }
  return [own, passed];
}
