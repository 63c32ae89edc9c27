import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hasVersionSections, unreleasedSection } from "./changelog.ts";

Deno.test("wherever a long changelog is cut for reading, its Unreleased section is read whole and alone", async () => {
  await fc.assert(
    fc.property(fc.nat(1500), fc.integer({ min: 1, max: 1500 }), (preface, entries) => {
      const text = `${"Words.\n\n".repeat(preface)}## [Unreleased]\n\n\`\`\`\n${"## 0.1\n".repeat(entries)}\`\`\`\n\n` +
        `- Last.\n\n## 1.0.0\n\n${"- Old.\n".repeat(2000)}`;
      assert.equal(unreleasedSection(text), `code ${"## 0.1\n".repeat(entries)}- Last.`);
      assert.equal(hasVersionSections(text), false);
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("a lone carriage return ends a line", () => {
  assert.equal(unreleasedSection("## Unreleased\r\r- New.\r\r## 1.0.0\r\r- Old.\r"), "- New.");
});
