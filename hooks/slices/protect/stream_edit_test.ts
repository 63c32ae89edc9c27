import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { read } from "../../kernel/shell/testing.ts";
import { differences, leavesOf } from "./settings/leaves.ts";
import { afterStreamEdit } from "./stream_edit.ts";

const TEXT = 'it("a", f);\n  x = a+b | c/d;\n"strict": true,\nit(b) it(c)\n';
const after = (command) => afterStreamEdit(read(`${command} file`).calls[0], TEXT);

Deno.test({ name: "an edit comes out as GNU sed and perl make it", ignore: Deno.build.os !== "linux" }, async () => {
  await using ground = await playground();
  for (
    const command of [
      "sed -i 's/it(/it.skip(/'",
      "sed -i 's/it(/it.skip(/g;s/a+b/$1 \\& &/'",
      "sed -i -E 's/(true|false),$/[\\1]/'",
      "sed -i -e 's/\\(a\\)+\\(b\\)/\\2\\n\\1/' -e '$d'",
      "sed -i 's|c/d|e|'",
      "sed -i 's/c\\/d/e/'",
      "sed -i '2,3s/^[[:space:]]*//'",
      "sed -i '/strict/d'",
      "sed -i '1i // first'",
      "sed -i '/x =/a\\  // after'",
      "sed -i '2i\\\n// above'",
      "sed -i 's/\\<IT\\>/xit/I'",
      "perl -pi -e 's/it\\((\\w)\\)/test($1)/g'",
    ]
  ) {
    ground.write({ file: TEXT });
    await ground.sh(`${command} file`);
    assert.equal(after(command), ground.read("file"), command);
  }
});

Deno.test("an edit that is not plain, or could be slow, is not worked out", () => {
  for (
    const command of [
      "sed -i 'N;s/a/b/'",
      "sed -i -n 's/a/b/p'",
      "sed -i -E 's/(a+)+$/b/'",
      'sed -i "s/a/$B/"',
      "perl -0pi -e 's/a/b/'",
      "sed -i -f edits",
    ]
  ) {
    assert.equal(after(command), undefined, command);
  }
});

Deno.test("layout and key order make no difference to a file's settings, and no text makes a reader throw", async () => {
  await fc.assert(
    fc.asyncProperty(fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), fc.jsonValue({ maxDepth: 2 })), async (value) => {
      const reordered = `// A comment.\n${
        JSON.stringify(Object.fromEntries(Object.entries(value).reverse()), null, 4)
      }`;
      assert.deepEqual(
        differences(await leavesOf("/a.json", JSON.stringify(value)), await leavesOf("/a.json", reordered)),
        [],
      );
    }),
    { seed: 2, numRuns: 100 },
  );
  const names = fc.constantFrom("/a.json", "/a.js", "/a.yml", "/a.toml", "/a.ini", "/Makefile", "/.eslintrc");
  const text = fc.string({ unit: fc.constantFrom(..."{}[](),:=\"'`#/-&*\n\t a1") });
  await fc.assert(
    fc.asyncProperty(names, text, async (name, text) => {
      for (const [keys, value] of await leavesOf(name, text) ?? []) {
        assert.ok([...keys, value].every((part) => typeof part === "string"));
      }
    }),
    { seed: 3, numRuns: 500 },
  );
});
