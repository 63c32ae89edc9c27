/** The lab's commands. */
import assert from "node:assert/strict";
import { builtinCases } from "../../../lab/builtin.ts";
import { BINARY } from "../../repo.ts";
import { writeTranscript } from "../inputs.ts";
import { program, type Subject, type Suite } from "../suite.ts";

const suite: Suite = async (bench) => {
  const ground = await bench.ground("repo");
  // A captured case has one step, so these are the first steps of the built-in ones, in turn.
  const cases = (await builtinCases()).map(({ text }) => JSON.parse(text));
  for (let i = 0; i < 1_000; i++) {
    const { steps, ...rest } = cases[i % cases.length];
    ground.write({ [`~/cases/${i}.json`]: { ...rest, steps: steps.slice(0, 1) } });
  }
  const subjects: Subject[] = [
    program("lab replay, the built-in cases", ground, [BINARY, "lab", "replay"], { runs: 9 }),
    program("lab replay, 1,000 cases", ground, [BINARY, "lab", "replay", "--dir", `${ground.home}/cases`], {
      target: 30,
      runs: 9,
      check: (stdout) => assert.equal(stdout, "1000 passed, 0 failed\n"),
    }),
  ];
  for (const megabytes of [1, 200]) {
    const ground = await bench.ground("repo");
    const calls = writeTranscript(ground, `${ground.home}/.claude/projects/p/bench.jsonl`, megabytes * 1e6);
    subjects.push(program(`lab audit, ${megabytes} MB`, ground, [BINARY, "lab", "audit", "--json"], {
      runs: megabytes > 1 ? 1 : 9,
      check: (stdout) => assert.equal(JSON.parse(stdout).calls, calls),
    }));
  }
  return subjects;
};
export default suite;
