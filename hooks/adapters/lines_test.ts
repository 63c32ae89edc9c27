import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../testing/playground.ts";
import { allLines, linesBackward, linesFrom, MAX_LINE_BYTES, rawLinesFrom } from "./lines.ts";

Deno.test("lines of any length come out whole in both directions", async () => {
  await using ground = await playground();
  const path = `${ground.project}/lines`;
  const line = fc.tuple(fc.constantFrom("a", "é"), fc.constantFrom(1, 7, 65_535, 65_536, 2 ** 20 - 1, 2 ** 20));
  await fc.assert(
    fc.property(fc.array(line.map(([char, n]) => char.repeat(n)), { maxLength: 5 }), (lines) => {
      Deno.writeTextFileSync(path, lines.map((line) => `${line}\n`).join("") + "torn");
      assert.ok(Array.from(linesFrom(path), ({ text }) => text).join("|") === lines.join("|"));
      assert.ok([...allLines(path)].join("|") === [...lines.filter((line) => line.trim() !== ""), "torn"].join("|"));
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

Deno.test("a lent buffer finds the same lines in any bytes", async () => {
  await using ground = await playground();
  const path = `${ground.project}/bytes`;
  const buffer = new Uint8Array(4096).fill(10);
  const bytes = fc.array(fc.constantFrom(0, 9, 10, 11, 97, 97, 97, 97, 138, 255), { maxLength: 80, size: "max" });
  await fc.assert(
    fc.property(bytes, (bytes) => {
      Deno.writeFileSync(path, Uint8Array.from(bytes));
      const ends = [...rawLinesFrom(path, 0, buffer)].filter(({ whole }) => whole).map(({ end }) => end);
      assert.deepEqual(ends, bytes.flatMap((byte, i) => byte === 10 ? [i + 1] : []));
    }),
    { seed: 1, numRuns: 300 },
  );
});
