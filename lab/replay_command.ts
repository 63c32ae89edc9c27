import { command, JSON_FLAG } from "../hooks/kernel/command.ts";
import { type CaseResult, replayCase } from "./replay.ts";
import { selectCases, SELECTION_FLAGS } from "./selection.ts";

export default command({
  operands: "[FILTER…]",
  details: "Runs the built-in cases and the project's own, and exits 1 if one fails.\n" +
    "A filter is a case's file, or a part of its id or name.",
  flags: { ...SELECTION_FLAGS, ...JSON_FLAG },
  async run(cli, flags, filters): Promise<number> {
    const { terminal } = cli;
    const files = await selectCases(cli, flags.dir, filters);
    const results: CaseResult[] = [];
    for (const file of files) {
      terminal.progress(`${results.length}/${files.length} ${file.id}`);
      results.push(await replayCase(file));
    }
    const failed = results.filter(({ passed }) => !passed);
    const totals = { passed: results.length - failed.length, failed: failed.length };
    if (flags.json) {
      terminal.json({ ...totals, cases: results.map(resultJson) });
    } else {
      for (const result of failed) {
        terminal.print(`${(await import("./report.ts")).failureText(result, terminal.colors)}\n`);
      }
      terminal.print(`${totals.passed} passed, ${totals.failed} failed`);
    }
    return failed.length > 0 ? 1 : 0;
  },
});

function resultJson({ file, labCase, passed, error, steps }: CaseResult): object {
  const failures = steps.flatMap(({ step, snapshot, changed, faults }, i) =>
    changed || faults.length > 0 ? [{ step: i + 1, expected: step.expect, actual: snapshot.expect, faults }] : []
  );
  return { id: file.id, name: labCase?.name, passed, error, failures };
}
