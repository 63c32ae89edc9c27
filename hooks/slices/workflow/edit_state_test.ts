import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { STATE, stateText, TWO_OPEN } from "../../../testing/workflow.ts";
import { withBox, withField } from "./edit_state.ts";
import { parseState } from "./parse_state.ts";

const MARKERS = ["Simplified", "Verified", "E2E verified"];

Deno.test("a tick changes one box, and not a look-alike, a comment or a line ending", () => {
  const text = (box) =>
    stateText(["[ ] Plugins verified", "<!-- [ ] Verified -->", `${box} **verified** (tests)`]).replaceAll(
      "\n",
      "\r\n",
    );
  assert.equal(withBox(text("[ ]"), "Verified", true, MARKERS), text("[x]"));
  assert.equal(withBox(text("[X]"), "verified", false, MARKERS), text("[ ]"));
});

Deno.test("a missing gate is added, a remark replaces the old one, and any other text is refused", () => {
  const added = withBox(stateText(["[x] Simplified"]), "E2E verified", false, MARKERS);
  assert.equal(added, stateText(["[x] Simplified", "[ ] E2E verified"]));
  assert.equal(
    withBox(added, "E2E verified N/A: no UI", true, MARKERS),
    stateText(["[x] Simplified", "[x] E2E verified N/A: no UI"]),
  );
  assert.throws(() => withBox(added, "Simplifed", true, MARKERS), /Cannot find `Simplifed`/);
  assert.throws(() => withBox(added, "", true, MARKERS), /Cannot find/);
  const twice = stateText(["[ ] Verified (tests)", "[ ] Verified (lint)"]);
  assert.throws(() => withBox(twice, "Verified by me", true, MARKERS), /Cannot tell which/);
});

Deno.test("a field keeps its row's form", () => {
  assert.equal(
    withField(stateText([]), "phase", "6"),
    stateText([]).replace("| 5 - Quality    |", "| 6              |"),
  );
  assert.equal(
    withField("## Workflow\n**Command:** none\n", "command", "/a $& b"),
    "## Workflow\n**Command:** /a $& b\n",
  );
  assert.throws(() => withField("## Workflow\nCommand: /a\n", "phase", "1"), /no such row/);
});

Deno.test("no value of a field changes another field or an item", async () => {
  const before = parseState(stateText(TWO_OPEN));
  const parts = fc.constantFrom("a", " ", "|", "\\", "\n", "- [x] Simplified", "<!--", "-->", "```", "## ", "$&");
  await fc.assert(
    fc.property(fc.array(parts), (value) => {
      let text;
      try {
        text = withField(stateText(TWO_OPEN), "phase", value.join(""));
      } catch (error) {
        return assert.match(error.message, /would not read as/);
      }
      assert.deepEqual({ ...parseState(text), phase: before.phase }, before);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("`workflow set` starts a workflow and clears its gates, and a slip writes nothing", async () => {
  await using ground = await playground("repo");
  const set = (...args) => ground.run(["workflow", "set", ...args]);
  assert.match((await set("--phase", "1")).stderr, /there is no state file/);
  await ground.run(["workflow", "init"]);
  await set("--command", "/fix-bug a|b", "--next", "Test");
  assert.equal((await ground.bash("git push")).decision, "deny");
  const line = await ground.run(["statusline"], { stdin: JSON.stringify({ cwd: ground.project }) });
  assert.match(line.stdout, /\n\/fix-bug\n$/, "the template's dash is no phase");
  const before = ground.read(STATE);
  assert.equal((await set("--tick", "Simplified", "--tick", "Verifed")).code, 1);
  assert.equal(ground.read(STATE), before);
  const gates = ["Code review loop", "Simplified", "Verified", "E2E verified — N/A: no UI"];
  const { stdout } = await set(...gates.flatMap((gate) => ["--tick", gate]));
  assert.match(stdout, /^Command +\/fix-bug a\|b\n[^]*met +E2E verified\s+Ready to ship/);
  assert.equal((await ground.bash("git push")).answer, null);
});
