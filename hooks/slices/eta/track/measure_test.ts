import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { ToolEvent, TurnEvent } from "./events.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { measure, phaseOf } from "./measure.ts";
import { timelineOf } from "./timeline.ts";

const call = (tool: string, at: number, ran = 0, more = {}): ToolEvent => ({
  kind: "tool",
  tool,
  at: at * 1000,
  ms: ran * 1000,
  ...more,
});
const asked = (tool: string, at: number): TurnEvent => ({ kind: "asked", tool, at: at * 1000 });
const shown = (at: number): TurnEvent => ({ kind: "waiting", at: at * 1000 });

function timed(events: TurnEvent[], end: number) {
  const { seconds, wait_seconds, reliable } = measure(timelineOf(events, 0, end * 1000), 0);
  return [seconds, wait_seconds, reliable];
}

Deno.test("waits for the user are not work", () => {
  assert.deepEqual(timed([asked("Bash", 10), call("Bash", 5030, 20)], 5035), [35, 5000, true]);
  assert.deepEqual(timed([asked("Bash", 10), call("Read", 11, 2), shown(16), call("Bash", 130, 20)], 135), [
    35,
    100,
    true,
  ]);
  assert.deepEqual(timed([asked("Edit", 10), asked("Write", 10), call("Edit", 50), call("Write", 70)], 75), [
    15,
    60,
    true,
  ]);
  assert.deepEqual(timed([call("AskUserQuestion", 9010, 9000)], 9020), [20, 9000, true]);
  assert.deepEqual(
    timed([{ kind: "subagent", waits: [[20_000, 2020_000]], reliable: true }, call("Agent", 2030, 2025)], 2040),
    [40, 2000, true],
  );
});

Deno.test("a refused call was a wait only if a person saw the question", () => {
  assert.deepEqual(timed([asked("Bash", 10), shown(16), call("Read", 100)], 110), [20, 90, true]);
  assert.deepEqual(timed([asked("Bash", 10), shown(16)], 100), [10, 90, true]);
  assert.deepEqual(timed([asked("Bash", 10), call("Read", 100)], 110), [110, 0, true]);
});

Deno.test("sleep and clock jumps make a turn unreliable, and a long tool call does not", () => {
  assert.deepEqual(timed([call("Read", 10), call("Read", 30_000)], 30_020), [30, 0, false]);
  assert.deepEqual(timed([call("Bash", 30_000, 29_990)], 30_020), [20, 0, false]);
  assert.deepEqual(timed([call("Read", 10), call("Read", -3600)], -3580), [30, 0, false]);
  assert.deepEqual(timed([call("Bash", 1810, 1800), call("Agent", 20_000, 18_000)], 20_010), [20_010, 0, true]);
  assert.deepEqual(timed([call("Read", 10), call("Read", 9.9)], 20), [20, 0, true]);
});

Deno.test("whatever the clock does, no figure is negative and offsets lie within the turn", async () => {
  const at = fc.integer({ min: -50_000, max: 50_000 });
  const event = fc.oneof(
    fc.tuple(fc.constantFrom("Edit", "Bash", "Agent", "AskUserQuestion"), at, fc.nat(9000)).map((args) =>
      call(...args)
    ),
    at.map((at) => asked("Bash", at)),
    at.map(shown),
  );
  await fc.assert(
    fc.property(fc.array(event), at, (events, end) => {
      const turn = measure(timelineOf(events, 0, end * 1000), 0);
      return turn.wait_seconds >= 0 &&
        [0, turn.first_edit_seconds, turn.first_bash_seconds, turn.tail_seconds].every((part) =>
          (part ?? 0) >= 0 && (part ?? 0) <= turn.seconds
        );
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("phases follow edits and the commands after them", () => {
  const calls = [
    call("Bash", 1),
    call("Write", 2),
    call("Bash", 3),
    call("Bash", 4, 0, { failed: true }),
    call("Edit", 5),
    call("Bash", 6),
  ];
  assert.deepEqual(calls.map((_, i) => phaseOf(calls.slice(0, i + 1))), [
    "explore",
    "edit",
    "validate",
    "validate_failed",
    "repair_loop",
    "validate",
  ]);
});

Deno.test("a fingerprint ignores quoted text, paths, numbers and colour, and holds no secret", () => {
  const print = (error: string) => fingerprintOf(error)?.fingerprint;
  const first = print("Exit code 1\nError: can't find 'left-pad' in /home/a/app.js:10 after 1.5s");
  assert.equal(print('Exit code 2\r\n\x1b[31mERROR\x1b[0m:  can\'t find "react" in src\\b.js:7 after 20s'), first);
  assert.notEqual(print("Exit code 1\nError: can't parse 'left-pad' in /home/a/app.js:10 after 1.5s"), first);
  assert.equal(fingerprintOf("Exit code 1\n"), null);
  assert.equal(fingerprintOf("Exit code 1\nbad TOKEN=hunter2hunter2")?.error, "bad TOKEN=REDACTED");
});
