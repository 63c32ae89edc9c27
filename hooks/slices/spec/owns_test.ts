import assert from "node:assert/strict";
import * as fc from "fast-check";
import picomatch from "picomatch";
import { claimOf, claimsMeet, ownsFile, pathFault } from "./owns.ts";

const overlap = (a, b) => claimsMeet(claimOf(a), claimOf(b));

Deno.test("two entries overlap when a file could lie under both", () => {
  const shared = [["src/a.ts", ".\\SRC\\a.ts"], ["src/", "src/x/a.ts"], ["**/*.ts", "src"], ["src/a*", "src/*z"], [
    ".",
    "a",
  ]];
  const apart = [["src", "src2"], ["**/*.css", "src/a.ts"], ["src/*.ts", "src/*.js"], ["app/[id]", "app/i"], [
    "a/**",
    "b/**",
  ]];
  assert.deepEqual(shared.filter(([a, b]) => !overlap(a, b) || !overlap(b, a)), []);
  assert.deepEqual(apart.filter(([a, b]) => overlap(a, b) || overlap(b, a)), []);
  assert.equal(overlap("*a".repeat(140) + "b.x", "a".repeat(280) + ".x"), false);
  assert.deepEqual(["/etc", "a/../../b", "C:\\x", "*.{a,b}", "src/a b.ts"].map((path) => Boolean(pathFault(path))), [
    ...[true, true, true, true, false],
  ]);
});

Deno.test("a file that picomatch finds under two patterns makes them overlap", async () => {
  const joined = (folders, names) =>
    fc.tuple(fc.array(fc.constantFrom(...folders), { maxLength: 2 }), fc.constantFrom(...names))
      .map((parts) => parts.flat().join("/"));
  const pattern = joined(["a", "ab", "*", "a*", "**"], ["x.ts", "*.ts", "?.js", "x.*", "*", "a"]);
  const file = joined(["a", "ab"], ["x.ts", "y.ts", "x.js"]);
  await fc.assert(
    fc.property(pattern, pattern, file, (a, b, file) => {
      const [inA, inB] = [a, b].map((one) => picomatch([one, `${one}/**`])(file));
      assert.equal(ownsFile([a], file), inA);
      if (inA && inB) assert.ok(overlap(a, b));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
