/** A failed case, as a person reads it. */
import { diffLines } from "diff";
import type { Colors } from "../hooks/kernel/ports/terminal.ts";
import { oneLine, printable } from "../hooks/kernel/text.ts";
import { isFields } from "../hooks/kernel/values.ts";
import { payloadOf } from "./case.ts";
import { type CaseResult, snapshotText } from "./replay.ts";

/** Two texts as the lines of a diff. */
function diffText(expected: string, actual: string, { red, green, dim }: Colors): string[] {
  return diffLines(`${expected}\n`, `${actual}\n`).flatMap(({ value, added, removed }) =>
    printable(value).slice(0, -1).split("\n")
      .map((line) => added ? green(`+ ${line}`) : removed ? red(`- ${line}`) : dim(`  ${line}`))
  );
}

/** A payload in a few words, such as `PreToolUse Bash: git reset --hard`. */
export function payloadTitle(payload: object): string {
  const { hook_event_name, tool_name, tool_input, prompt, source } = payload as Record<string, unknown>;
  const input = isFields(tool_input) ? tool_input : {};
  const subject = input.command ?? input.file_path ?? prompt ?? source;
  return oneLine(`${[hook_event_name, tool_name].filter(Boolean).join(" ")}${subject ? `: ${subject}` : ""}`, 100);
}

export function failureText({ file, labCase, steps, error }: CaseResult, colors: Colors): string {
  const lines = [`${colors.red("FAIL")} ${colors.bold(oneLine(file.id))}  ${oneLine(labCase?.name ?? "")}`.trimEnd()];
  if (error) lines.push(`  ${printable(error)}`);
  for (const [i, { step, snapshot, changed, faults }] of steps.entries()) {
    if (!changed && faults.length === 0) continue;
    lines.push(`  step ${i + 1}, ${payloadTitle(payloadOf(labCase!, step))}`);
    const details = faults.length > 0 ? faults.map(printable) : [
      `${colors.red("- expected")}  ${colors.green("+ actual")}`,
      ...diffText(snapshotText(step), snapshotText(snapshot), colors),
    ];
    lines.push(...details.map((line) => `    ${line}`));
  }
  return lines.join("\n");
}
