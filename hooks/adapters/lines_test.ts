import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../testing/playground.ts";
import { allLines, linesBackward, linesFrom, MAX_LINE_BYTES } from "./lines.ts";

Deno.test("lines of any length come out whole in both directions", async () => {
  await using ground = await playground();
  const path = `${ground.project}/lines`;
  const line = fc.tuple(fc.constantFrom("a", "é"), fc.constantFrom(1, 7, 65_535, 65_536, 2 ** 20 - 1, 2 ** 20));
  fc.assert(
    fc.property(fc.array(line.map(([char, n]) => char.repeat(n)), { maxLength: 5 }), (lines) => {
      Deno.writeTextFileSync(path, lines.map((line) => `${line}\n`).join("") + "torn");
      assert.ok(Array.from(linesFrom(path), ({ text }) => text).join("|") === lines.join("|"));
      assert.ok([...allLines(path)].join("|") === [...lines, "torn"].join("|"));
      assert.ok([...linesBackward(path, Infinity)].join("|") === ["torn", ...lines.toReversed()].join("|"));
    }),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("a line past the limit comes out empty, and the next is read", async () => {
  await using ground = await playground();
  ground.write({ lines: `a\n${"x".repeat(MAX_LINE_BYTES + 5)}\nb\n` });
  assert.deepEqual(Array.from(linesFrom(`${ground.project}/lines`), ({ text }) => text), ["a", "", "b"]);
  assert.deepEqual([...linesBackward(`${ground.project}/lines`, 100)], ["b"]);
});
