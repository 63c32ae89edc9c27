import { deny, type Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { lineCount } from "../../kernel/text.ts";
import { MAX_COUNTED_BYTES, MAX_FILES } from "./limits.ts";
import { type Print, printsOf, rangeOf } from "./prints.ts";

export const useRead = rule<readonly Call[]>({
  id: "print-only/use-read",
  outcome: "deny",
  finds: "A Bash call whose every part only prints a file.",
  why: "Claude Code tracks what Read gave, for later edits, and knows nothing of what a shell printed.",
  instead: "Use the Read call that the message names.",
  example: "sed -n 1,90p src/app.ts",
  check(calls, hook) {
    const prints = printsOf(calls) ?? [];
    if (prints.length === 0 || prints.length > MAX_FILES) return;
    const reads = prints.map((print) => readFor(print, hook));
    if (!reads.includes(null)) return deny(`This command only prints a file. Use ${reads.join(", then ")}.`);
  },
});

/** Null where Read would not do: a missing, empty or binary file, a device, or lines past the end. */
function readFor(print: Print, { world: { files } }: Hook): string | null {
  const info = files.stat(print.path);
  if (info?.kind !== "file" || info.size === 0) return null;
  const path = `file_path: ${JSON.stringify(print.path)}`;
  if (info.size > MAX_COUNTED_BYTES) {
    return `Read(${path}) with an offset and a limit, since the file has ${(info.size / 2 ** 20).toFixed(1)} MiB`;
  }
  const text = files.read(print.path);
  if (text === null || text.includes("\0")) return null;
  const lines = lineCount(text);
  const [first, last] = rangeOf(print, lines);
  if (first > last) return null;
  return first === 1 && last === lines
    ? `Read(${path})`
    : `Read(${path}, offset: ${first}, limit: ${last - first + 1})`;
}

export function onCalls(calls: readonly Call[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  return judge([useRead], calls, hook);
}
