import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";
import { spec } from "../../../testing/spec.ts";
import { USAGE_SAMPLE } from "../statusline/api.ts";
import { runsAt } from "./runs.ts";

const NOW = Date.parse("2026-01-05T10:00:00Z");
const used = (used_percentage, hours = 1) => ({ used_percentage, resets_at: NOW / 1000 + hours * 3600 });
const runs = (limits, cap = null, age = 0) => runsAt(NOW, { at: NOW - age, limits }, cap).runs;

Deno.test("the tightest of the cap and the usage limits decides", () => {
  assert.deepEqual([runs({}), runs({}, "3"), runs({}, "lots"), runs({}, null, 600_001)], [20, 3, 20, 1]);
  assert.deepEqual([0, 55, 89, 90].map((percent) => runs({ five_hour: used(percent) })), [9, 3, 1, 0]);
  assert.equal(runs({ five_hour: used(10), seven_day: used(84) }), 3);
  assert.equal(runs({ five_hour: used(99, -1) }), 20, "a window that has reset holds nothing back");
  const spent = { at: NOW, limits: { five_hour: used(95), seven_day: used(91, 30) } };
  assert.equal(runsAt(NOW, spent, null).until, "2026-01-06T16:00:00.000Z");
});

Deno.test("runs reads the saved sample", async () => {
  await using ground = await playground("repo");
  assert.equal(await spec(ground, "runs"), "20\n");
  const limits = { five_hour: { used_percentage: 97, resets_at: Date.parse("2099-01-01T00:00:00Z") / 1000 } };
  ground.world.store.put(USAGE_SAMPLE, { at: Date.now(), limits });
  assert.equal(await spec(ground, "runs"), "0\n97% of the 5-hour limit is used, until 2099-01-01T00:00:00.000Z.\n");
});
