import assert from "node:assert/strict";
import { readFrontMatter, withField } from "./front_matter.ts";

Deno.test("values stay as typed, and a fault has its line", () => {
  assert.deepEqual(readFrontMatter("---\r\nid: 1.10\r\nrun: true # yes\r\n---\r\nText\n---\n"), {
    fields: { id: "1.10", run: "true" },
    body: "Text\n---\n",
    bodyLine: 5,
  });
  assert.deepEqual(readFrontMatter("---\n---\n").fields, {});
  assert.deepEqual(readFrontMatter("Text\n---\na: b\n---\n").fields, {});
  const lines = ["---\na: 1\na: 2\n---\n", "---\na: 1\n", "---\n- a\n---\n"].map((text) =>
    readFrontMatter(text).fault.line
  );
  assert.deepEqual(lines, [3, 1, 2]);
});

Deno.test("setting a field keeps every other byte", () => {
  const around = (line) => `---\r\n# mine\r\na:   [ 1 ]\r\n${line}\r\n---\r\nstatus: body\r\n`;
  for (
    const [before, after] of [['Status: "old" # why', "Status: new # why"], ["status:", "status: new"], [
      "b: 2",
      "b: 2",
    ]]
  ) {
    assert.equal(withField(around(before), "status", "new"), around(after));
  }
});
