import assert from "node:assert/strict";
import * as fc from "fast-check";
import { marked } from "marked";
import { splitSentences } from "./split.ts";

Deno.test("a split keeps the marks of the lists and quotes around it", () => {
  assert.equal(splitSentences("1. One. Two.\n"), "1. One.\n   Two.\n");
  assert.equal(splitSentences("- [ ] One? **Two**.\n"), "- [ ] One?\n  **Two**.\n");
  assert.equal(splitSentences("> One! (Two.)\r\n"), "> One!\r\n> (Two.)\r\n");
});

Deno.test("what is no running prose stays", () => {
  const texts = [
    "---\ntitle: One. Two\n---\n",
    "One. Two\n========\n",
    "| One. Two |\n| --- |\n| Three. Four |\n",
    "<div>\nOne. Two\n</div>\n",
    "    One. Two\n",
    "See [One. Two](https://example.com/a.B) and $a. B$ now.\n",
    "Ask Dr. Who, i.e. Nobody, vs. Them.\n",
    "It is 1.5 long. then more.\n",
  ];
  for (const text of texts) assert.equal(splitSentences(text), text);
});

Deno.test("a split renders as the text did, and a second one changes nothing", async () => {
  const piece = fc.constantFrom(
    ...["One. ", "Two! ", "three ", "e.g. ", "`a. B` ", "[L. M](u) ", "*Em.* ", "* ", "1. ", "> ", "- ", "# "],
    ...["\n", "\n\n", "\n```\n", "_x_ ", '"Q." ', "<b>H. I</b> "],
  );
  const rendered = (text) => marked.parse(text).replace(/\s+/g, " ");
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 16 }), (pieces) => {
      const split = splitSentences(pieces.join(""));
      assert.equal(rendered(split), rendered(pieces.join("")));
      assert.equal(splitSentences(split), split);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
