import type { Colors } from "../../kernel/ports/terminal.ts";
import { oneLine } from "../../kernel/text.ts";
import { TAIL_LINE_CHARS } from "./limits.ts";
import type { CheckResult } from "./run.ts";

/** One check as the terminal shows it: the command, how it ended, the end of its output and where the rest is. */
export function resultText({ command, code, timedOut, ms, tail, log }: CheckResult, colors: Colors): string {
  const seconds = `${(ms / 1000).toFixed(1)} s`;
  const ending = timedOut ? `timed out after ${seconds}` : `exit ${code}, ${seconds}`;
  return [
    `${code === 0 ? colors.green("PASS") : colors.red("FAIL")} ${oneLine(command, TAIL_LINE_CHARS)} (${ending})`,
    ...tail.map((line) => `  ${line}`.trimEnd()),
    ...log && tail.length > 0 ? [colors.dim(`  Log: ${log}`)] : [],
  ].join("\n");
}
