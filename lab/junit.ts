/** Replay results in the JUnit XML that CI services show. */
import { colorsFor } from "../hooks/kernel/colors.ts";
import { printable } from "../hooks/kernel/text.ts";
import type { CaseResult } from "./replay.ts";
import { failureText } from "./report.ts";

/** One suite, with a test for each case. A case that cannot be played is an error, not a failure. */
export function junitReport(results: readonly (CaseResult & { ms: number })[]): string {
  const seconds = (ms: number): string => (ms / 1000).toFixed(3);
  const tests = results.map((result) => {
    const { file, labCase, passed, error, ms } = result;
    const head = `    <testcase classname="${xml(file.id)}" name="${xml(labCase?.name ?? file.id)}" time="${
      seconds(ms)
    }"`;
    if (passed) return `${head}/>`;
    const tag = error ? "error" : "failure";
    const message = error ?? result.steps.flatMap(({ faults }) => faults)[0] ?? "The answer is not the expected one.";
    const details = xml(failureText(result, colorsFor(false)));
    return `${head}>\n      <${tag} message="${xml(message)}">${details}</${tag}>\n    </testcase>`;
  });
  const errors = results.filter(({ error }) => error).length;
  const failures = results.filter(({ passed }) => !passed).length - errors;
  const time = seconds(results.reduce((sum, { ms }) => sum + ms, 0));
  const totals =
    `name="claudetto lab" tests="${results.length}" failures="${failures}" errors="${errors}" time="${time}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...tests,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function xml(text: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  return printable(text).replace(/[&<>"\ufffe\uffff]/g, (found) => entities[found] ?? "\ufffd");
}
