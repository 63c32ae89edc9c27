/** `spec status`, a move and the status line over a change of 20 packages and 10,000 events. */
import assert from "node:assert/strict";
import { BINARY } from "../../../testing/playground.ts";
import { CHANGES, planned, spec } from "../../../testing/spec.ts";
import { program, type Suite } from "../suite.ts";

const EVENTS = 10_000;
const IDS = Array.from({ length: 20 }, (_, i) => `P${i + 1}`);
const commit = { sha: "0123456789abcdef".repeat(3).slice(0, 40), branch: "spec/big/work-1" };
const ROUND = [
  { state: "doing", decision: "fix-code" },
  { state: "verified", ...commit, verify: { command: "npm test -- test/unit", exit: 0 } },
  {
    state: "doing",
    ...commit,
    verdict: "reject",
    findings: ["src/app.ts:12: an empty list throws"],
    decision: "fix-code",
  },
];

const suite: Suite = async (bench) => {
  const ground = await bench.ground("repo");
  await planned(ground, "big", Object.fromEntries(IDS.map((id) => [id, {}])));
  await spec(ground, "implement P1");
  const log = `${CHANGES}/big/events.jsonl`;
  const lines = Array.from({ length: EVENTS }, (_, i) => {
    const at = new Date(Date.UTC(2026, 0, 5) + i * 1000).toISOString();
    return `${
      JSON.stringify({ at, package: IDS[i % IDS.length], ...ROUND[Math.floor(i / IDS.length) % ROUND.length] })
    }\n`;
  });
  ground.write({ [log]: ground.read(log) + lines.join("") });
  const shows = (text: RegExp) => (stdout: string): void => assert.match(stdout, text);
  return [
    program("spec status, 10,000 events", ground, [BINARY, "spec", "status"], {
      before: () => spec(ground, "status"),
      target: 3,
      check: shows(/P20 +wave 1 +verified/),
    }),
    program("spec status, first read after git replaced the log", ground, [BINARY, "spec", "status"], {
      before: () => ground.world.store.remove("spec"),
    }),
    program("spec block, 10,000 events", ground, [BINARY, "spec", "block", "P1", "--note", "waiting"]),
    program("status line, 10,000 events", ground, [BINARY, "statusline"], {
      before: () => spec(ground, "status"),
      stdin: JSON.stringify({ session_id: "bench", cwd: ground.project }),
      check: shows(/big 0\/20/),
    }),
  ];
};
export default suite;
