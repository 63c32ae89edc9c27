import assert from "node:assert/strict";
import { textAfter } from "./edit.ts";

const edit = (before, tool_input) => textAfter({ cwd: "/", tool_name: "Edit", tool_input }, before);

Deno.test("an edit is applied as the client applies it", () => {
  assert.equal(edit("a a", { old_string: "a", new_string: "$&b", replace_all: true }), "$&b $&b");
  assert.equal(edit("a\r\nb\r\n", { old_string: "a\nb", new_string: "c" }), "c\n");
  assert.equal(edit("say “hi”.", { old_string: '"hi"', new_string: "bye" }), "say bye.");
  assert.equal(edit(null, { old_string: "", new_string: "new" }), "new");
});

Deno.test("an edit that would fail gives null", () => {
  assert.equal(edit("a", { old_string: "b", new_string: "c" }), null);
  assert.equal(edit("a", { old_string: "", new_string: "c" }), null);
  assert.equal(edit("a", { old_string: 1 }), null);
});
