import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MAX_ANSWER_CHARS } from "../../kernel/limits.ts";
import { readInstructions } from "./markdown.ts";
import { fit, pointerTo } from "./pieces.ts";

Deno.test("files of any size come out whole and in order, a fitting piece at a time", async () => {
  const text = fc.tuple(fc.constantFrom("x", "y\n", "😀", `${"z".repeat(900)}\n`), fc.integer({ min: 1, max: 20_000 }))
    .map(([unit, chars]) => unit.repeat(Math.ceil(chars / unit.length)));
  await fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 6 }), (texts) => {
      let given = "";
      for (let due = texts.map((text, i) => ({ path: `/${i}`, text, from: 0 })); due.length > 0;) {
        const { text, rests } = fit(due);
        assert.ok(text.isWellFormed() && text.length + pointerTo(rests).length < MAX_ANSWER_CHARS - 1000);
        given += text.replace(/^(Instructions|Contents of).*/gm, "");
        due = rests;
      }
      assert.ok(given.replaceAll("\n", "") === texts.join("").replaceAll("\n", ""));
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("text without a comment stays as it is, whatever its line endings", async () => {
  const line = fc.constantFrom("# Title", "- @a.md", "\t@b.md", "```", "[x]: /url", "", "<b>@c.md</b>", "> quote");
  await fc.assert(
    fc.asyncProperty(fc.array(line), async (lines) => {
      const read = await readInstructions(lines.join("\n"));
      assert.equal(read.text, lines.join("\n").trim());
      assert.deepEqual(await readInstructions(lines.join("\r\n")), read);
    }),
    { seed: 1 },
  );
});
