import assert from "node:assert/strict";
import { type Made, madeTurns, START, times } from "../../../../testing/eta.ts";
import { localTimeIn, weekOf } from "./calendar.ts";
import { insightsOf } from "./insights.ts";

function insight(kind: string, made: Made[], zone = "UTC") {
  return insightsOf(madeTurns(made), localTimeIn(zone)).find((found) => found.kind === kind);
}

/** The insight's rows, given that one turn fewer is too few for it. */
function rowsAtThreshold(kind: string, made: Made[], zone?: string) {
  assert.equal(insight(kind, made.slice(1), zone), undefined);
  return insight(kind, made, zone)!.rows.map(Object.values);
}

Deno.test("errors: medians with and without", () => {
  const made = times(10, (i) => i < 7 ? {} : { errors: 1, seconds: 30 * i });
  assert.deepEqual(rowsAtThreshold("error_cost", made), [["with errors", 3, 240], ["without", 7, 60]]);
  assert.match(insight("error_cost", made)!.finding!, /4 times as long/);
});

Deno.test("file work and pace by category", () => {
  const made = times(5, (i) => ({ files_read: 2 * i, files_edited: 1, files_created: 1, tool_calls: 12 }));
  assert.deepEqual(rowsAtThreshold("file_work", made), [["bugfix", 5, 4, 1, 1, 2]]);
  assert.deepEqual(rowsAtThreshold("efficiency", made), [["bugfix", 5, 5, 2]]);
});

Deno.test("models", () => {
  const made = times(10, (i) => ({ model: i < 5 ? "a" : "b", seconds: 10 * (i + 1), tool_calls: i }));
  assert.deepEqual(rowsAtThreshold("models", made), [["a", 5, 30, 2], ["b", 5, 80, 7]]);
});

Deno.test("fatigue by place in the session", () => {
  const made = times(9, (i) => ({ session: `s${i % 3}`, seconds: [100, 120, 150][Math.floor(i / 3)] }));
  assert.deepEqual(rowsAtThreshold("fatigue", made), [["1", 3, 100], ["2", 3, 120], ["3", 3, 150]]);
  assert.match(insight("fatigue", made)!.finding!, /50% longer than the first/);
});

Deno.test("time of day is local", () => {
  // From 10:00 UTC, which is 19:00 in Tokyo.
  assert.deepEqual(rowsAtThreshold("time_of_day", times(15, () => ({})), "Asia/Tokyo"), [["morning 6–11", 4, 60], [
    "evening 18–21",
    3,
    60,
  ], ["night 22–5", 8, 60]]);
});

Deno.test("switching categories", () => {
  const made = [..."bbbddbbdddb"].map((kind, i, all) => ({
    prompt: kind === "b" ? "fix" : "docs",
    seconds: kind === all[i - 1] ? 50 : 80,
  }));
  assert.deepEqual(rowsAtThreshold("switching", made), [["the same category", 6, 50], ["a switch", 4, 80]]);
});

Deno.test("correlations in the most volatile category", () => {
  const made = times(10, (i) => ({ seconds: 10 + 20 * i, tool_calls: i, errors: 9 - i, files_edited: Number(i >= 5) }));
  assert.deepEqual(rowsAtThreshold("volatility_causes", made), [["prompt length", null], ["tool calls", 1], [
    "errors",
    -1,
  ], ["files changed", 0.87]]);
});

Deno.test("the weekly trend is stable within a tenth", () => {
  const weekly = (...seconds: number[]) =>
    seconds.map((seconds, i) => ({ seconds, started_at: new Date(START + i * 7 * 86_400_000).toISOString() }));
  assert.deepEqual(rowsAtThreshold("trend", weekly(100, 100, 110, 110)).map(([week]) => week), [
    "2026-W02",
    "2026-W03",
    "2026-W04",
    "2026-W05",
  ]);
  const verdicts = [110, 111, 89].map((later) =>
    insight("trend", weekly(100, 100, later, later))!.finding!.split(":")[0]
  );
  assert.deepEqual(verdicts, ["Stable", "Slower", "Faster"]);
  assert.equal(insight("trend", weekly(...times(20, () => 60)))!.rows.length, 12);
  assert.deepEqual(["2027-01-03", "2024-12-30"].map(weekOf), ["2026-W53", "2025-W01"]);
});
