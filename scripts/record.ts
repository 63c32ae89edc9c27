/**
 * Records the facts of the built-in cases whose id holds one of the arguments, from their fixtures. A step with no
 * `expect` gets what came out, printed for reading; so does every step under `--accept`.
 */
import { colorsFor } from "../hooks/kernel/colors.ts";
import type { Fields } from "../hooks/kernel/values.ts";
import { builtinCases } from "../lab/builtin.ts";
import { type Case, caseText, parseCase, payloadOf } from "../lab/case.ts";
import { judgeStep, replayCase, withSnapshot } from "../lab/replay.ts";
import { failureText, payloadTitle } from "../lab/report.ts";
import { isBuildable, type LiveStep, playLive } from "./live_case.ts";
import { say } from "./repo.ts";

/** The case with new facts. One that all steps agree on stands once, in the case. */
function withFacts(labCase: Case, live: readonly LiveStep[]): Case {
  const agreed = (key: string, value: unknown): boolean =>
    live.every(({ facts }) => !(key in facts) || JSON.stringify(facts[key]) === JSON.stringify(value));
  const pick = (facts: Fields, shared: boolean): Fields | undefined => {
    const entries = Object.entries(facts).filter(([key, value]) => agreed(key, value) === shared);
    return entries.length > 0 ? Object.fromEntries(entries.sort(([a], [b]) => a < b ? -1 : 1)) : undefined;
  };
  const steps = labCase.steps.map((step, i) => ({ ...step, facts: pick(live[i].facts, false) }));
  return { ...labCase, steps, facts: pick(Object.assign({}, ...live.map(({ facts }) => facts)), true) };
}

const accept = Deno.args.includes("--accept");
const filters = Deno.args.filter((arg) => arg !== "--accept");
for (const file of await builtinCases()) {
  if (filters.length > 0 && !filters.some((filter) => file.id.includes(filter))) continue;
  const labCase = parseCase(file.text);
  if (!isBuildable(labCase)) {
    say(`${file.id} has no "fixture", "files" or "prepare", so its facts stay as they are.`);
    continue;
  }
  const live = await playLive(labCase);
  const recorded = withFacts(labCase, live);
  const steps = recorded.steps.map((step, i) => {
    if (!judgeStep(step, live[i]).changed || (!accept && "expect" in step)) return step;
    say(`${file.id} ${i + 1}. ${payloadTitle(payloadOf(labCase, step))}\n   ${JSON.stringify(live[i].snapshot)}`);
    return withSnapshot(step, live[i].snapshot);
  });
  const text = caseText({ ...recorded, steps });
  await Deno.writeTextFile(file.path!, text);
  const result = await replayCase({ ...file, text });
  if (result.passed) continue;
  say(failureText(result, colorsFor(Deno.stdout.isTerminal())));
  Deno.exitCode = 1;
}
