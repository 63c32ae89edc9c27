/** A config file of any syntax as a flat list of settings, so that layout, comments and order make no difference. */
import { isFields } from "../../../kernel/values.ts";
import { lacking } from "../change.ts";

/** One value under its keys. The items of a list share theirs, and so do the lines of a text. */
export type Leaf = readonly [keys: readonly string[], value: string];

/** What a change does to the values under some keys. */
export interface Difference {
  readonly keys: readonly string[];
  readonly gone: readonly string[];
  readonly come: readonly string[];
  /** Whether there was no value under these keys before. */
  readonly isNew: boolean;
}

/** Null for a text that does not parse. */
export async function leavesOf(path: string, text: string): Promise<Leaf[] | null> {
  const name = path.toLowerCase();
  try {
    if (/\.[cm]?[jt]s$/.test(name)) return (await import("./code_leaves.ts")).codeLeaves(path, text);
    if (/(make|just)file$/.test(name)) return (await import("./task_leaves.ts")).taskLeaves(text);
    if (name.endsWith("ignore")) return linesOf(text).map((line) => [["ignore"], line]);
    if (name.endsWith(".toml")) return flattened((await import("smol-toml")).parse(text));
    if (/\.(ini|cfg|flake8)$|(pylint|coverage|shellcheck)rc$/.test(name)) return iniLeaves(text);
    if (/\.json[c5]?$/.test(name) || name.endsWith("rc") && /^\s*[{/]/.test(text)) {
      return flattened((await import("../../../kernel/jsonc.ts")).parseJsonc(text).value);
    }
    if (/(\.ya?ml|rc)$/.test(name)) {
      return flattened((await import("yaml")).parse(text, { logLevel: "error", prettyErrors: false }));
    }
    return lineLeaves(text);
  } catch {
    return null;
  }
}

/** For a file whose structure is not known. */
export function lineLeaves(text: string): Leaf[] {
  return linesOf(text).map((line) => [[], line]);
}

/** The lines that say something. A `#!` line does. */
export function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter((line) => !/^(#(?!!)|\/\/|$)/.test(line));
}

function flattened(value: unknown, keys: readonly string[] = []): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((item) => flattened(item, keys));
  if (isFields(value)) return Object.entries(value).flatMap(([key, inner]) => flattened(inner, [...keys, key]));
  const text = String(value);
  return (text.includes("\n") ? linesOf(text) : [text]).map((line) => [keys, line]);
}

/** Python's INI dialect, in which indented lines go on with a value. The `ini` package would read them as keys. */
function iniLeaves(text: string): Leaf[] {
  let [section, key] = ["", ""];
  return text.split("\n").filter((line) => !/^\s*([#;]|$)/.test(line)).flatMap((line): Leaf[] => {
    const [, header, name, value = line] = /^\[(.*)\]|^([^\s=:][^=:]*)[=:](.*)/.exec(line) ?? [];
    [section, key] = [header ?? section, name?.trim() ?? key];
    const items = header ? [] : value.replace(/\s#.*/, "").split(",").map((item) => item.trim());
    return items.filter(Boolean).map((item) => [[section, key], item]);
  });
}

export function differences(before: readonly Leaf[], after: readonly Leaf[]): Difference[] {
  const groups = new Map<string, { keys: readonly string[]; sides: [string[], string[]] }>();
  for (const [side, leaves] of [before, after].entries()) {
    for (const [keys, value] of leaves) {
      const id = JSON.stringify(keys);
      if (!groups.has(id)) groups.set(id, { keys, sides: [[], []] });
      groups.get(id)!.sides[side].push(value);
    }
  }
  return [...groups.values()]
    .map(({ keys, sides: [then, now] }) => ({
      keys,
      gone: lacking(then, now),
      come: lacking(now, then),
      isNew: then.length === 0,
    }))
    .filter(({ gone, come }) => gone.length + come.length > 0);
}
