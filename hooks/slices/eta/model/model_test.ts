import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Made, madeTurns, times } from "../../../../testing/eta.ts";
import { replay, scoreOf } from "../reports/evaluate.ts";
import type { Turn } from "../turn.ts";
import { predict } from "./regression.ts";
import { learnTurn, nothingLearnt } from "./summary.ts";
import { learnPhases, type PhaseRecords, timeLeft } from "./time_left.ts";

const learnt = (made: Made[]) => madeTurns(made).reduce(learnTurn, nothingLearnt());
const p50After = (made: Made[], prompt = "Fix the login crash") =>
  predict(learnt(made).model, madeTurns([{ prompt, session: "new" }])[0]).p50;
const near = (actual: number, expected: number, factor: number) =>
  assert.ok(actual < expected * factor && actual > expected / factor, `${actual} is not near ${expected}`);

Deno.test("a project's own words are learnt, in any script", () => {
  const made = times(
    60,
    (i) => ({
      session: `s${i}`,
      ...i % 2 ? { prompt: "выпусти релиз", seconds: 900 } : { prompt: "bump it", seconds: 15 },
    }),
  );
  near(p50After(made, "выпусти релиз"), 900, 1.3);
  near(p50After(made, "bump it"), 15, 1.3);
});

Deno.test("the 80% bound covers four in five of noisy turns", () => {
  const turns = madeTurns(
    times(
      1000,
      (i) => ({ session: `s${i >> 3}`, seconds: 10 * 100 ** (Math.sin(i * 12.9898) * 43758.5453 % 1 / 2 + 0.5) }),
    ),
  );
  near(Number(scoreOf(replay(turns)).p80_coverage_rate), 0.8, 1.04);
});

Deno.test("a turn 1,000 times too long moves the estimate by under half, and a doubtful or a subagent's not at all", () => {
  const usual: Made[] = times(30, (i) => ({ session: `s${i}` }));
  const before = p50After(usual);
  near(p50After([...usual, { seconds: 80_000, session: "x" }]), before, 1.5);
  assert.equal(
    p50After([...usual, { seconds: 80_000, reliable: false }, { seconds: 9000, agent_type: "Explore" }]),
    before,
  );
});

Deno.test("a turn that was cut short can only raise the estimate", () => {
  const before = p50After([]);
  assert.equal(p50After([{ seconds: 2, stop_reason: "interrupt" }]), before);
  assert.ok(p50After([{ seconds: 3000, stop_reason: "interrupt" }]) > before);
});

Deno.test("the summary stays small, and ignores what is no turn", async () => {
  const state = learnt(
    times(5000, (i) => ({ prompt: `add word${i} and term${i * 7}`, session: `s${i}`, seconds: 5 + i % 500 })),
  );
  const text = JSON.stringify(state);
  assert.ok(text.length < 45_000, `${text.length} bytes`);
  const [turn] = madeTurns([{}]);
  const broken = fc.tuple(
    fc.constantFrom("seconds", "features", "category", "started_at", "tool_calls"),
    fc.constantFrom(null, -1, "x", {}, []),
  );
  await fc.assert(
    fc.property(
      broken,
      ([name, value]) => JSON.stringify(learnTurn(state, { ...turn, [name]: value } as Turn)) === text,
    ),
    { seed: 1 },
  );
});

Deno.test("time left is conditional on the time spent", async () => {
  const estimate = { p50: 100, p80: 400 };
  assert.deepEqual(timeLeft(estimate, 0, "explore", {}), estimate);
  // Here the survival function is 100 / (100 + t): of the turns that reach 300 s, half pass 700 s and a fifth 1900 s.
  assert.deepEqual(timeLeft(estimate, 300, "explore", {}), { p50: 400, p80: 1600 });
  const seconds = fc.double({ min: 0.1, max: 1e5, noNaN: true });
  await fc.assert(
    fc.property(seconds, seconds, seconds, (p50, more, elapsed) => {
      const left = timeLeft({ p50, p80: p50 + more }, elapsed, "edit", {});
      return left.p50 >= 1 && left.p80 >= left.p50 && Number.isFinite(left.p80);
    }),
    { seed: 1 },
  );
});

Deno.test("a phase counts only once it has shown a gain", () => {
  const estimate = { p50: 100, p80: 400 };
  const leftAfter = (made: Made[]) => {
    const records: PhaseRecords = {};
    for (const turn of madeTurns(made)) learnPhases(records, estimate, turn);
    return timeLeft(estimate, 100, "edit", records).p50;
  };
  assert.equal(leftAfter(times(19, () => ({ first_edit_seconds: 100, seconds: 120 }))), 200);
  near(leftAfter(times(200, () => ({ first_edit_seconds: 100, seconds: 120 }))), 20, 1.2);
  assert.equal(leftAfter(times(200, (i) => ({ first_edit_seconds: 100, seconds: i % 2 ? 200 : 500 }))), 200);
});
