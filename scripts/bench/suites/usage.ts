/** `sessions usage` beside ccusage on 500 MB of transcripts: with results of a usual size, and with empty ones. */
import assert from "node:assert/strict";
import { BINARY } from "../../../testing/playground.ts";
import { writeHistory } from "../../../testing/transcripts.ts";
import { ccusage } from "../../tools.ts";
import { program, type Subject, type Suite } from "../suite.ts";

const BYTES = 500_000_000;

const suite: Suite = async (bench) => {
  const subjects: Subject[] = [];
  for (const [shape, resultBytes] of [["4 kB results", 4000], ["empty results", 0]] as const) {
    const ground = await bench.ground();
    const calls = writeHistory(`${ground.home}/.claude/projects`, BYTES, resultBytes);
    const check = (stdout: string): void => assert.equal(JSON.parse(stdout).totals.outputTokens, calls * 10);
    const against = `ccusage, ${shape}`;
    const ours = [BINARY, "sessions", "usage", "--json"];
    const data = `${ground.root}/first-run`;
    subjects.push(
      program(against, ground, [await ccusage(), "claude", "daily", "--json", "--offline"], { check, runs: 5 }),
      program(`first run, ${shape}`, ground, ours, {
        env: { CLAUDETTO_DATA: data },
        before: () => Deno.remove(data, { recursive: true }).catch(() => {}),
        check,
        against,
        target: 1.5,
        runs: 5,
      }),
      program(`repeat run, ${shape}`, ground, ours, { check, against, target: 0.33, runs: 5 }),
    );
  }
  return subjects;
};
export default suite;
