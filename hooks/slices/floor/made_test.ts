import assert from "node:assert/strict";
import { assertVerdicts } from "../../../testing/floor.ts";
import { playground } from "../../../testing/playground.ts";
import { objectionsOf } from "../../../testing/verdicts.ts";

const objections = (ground, fields) => objectionsOf("floor", ground, "", { session_id: "test", ...fields });

/** Plays a tool call as Claude Code does: the hook before, the change itself, the hook after. */
async function played(ground, tool_name, tool_input, change, tool_response = {}) {
  const call = { tool_name, tool_input, tool_use_id: crypto.randomUUID() };
  assert.deepEqual(await objections(ground, call), []);
  await ground.sh(change);
  await objections(ground, { ...call, tool_response, hook_event_name: "PostToolUse" });
}

const ran = (ground, command) => played(ground, "Bash", { command }, command);

Deno.test("a file that the agent wrote can go, until somebody else changes it", async () => {
  await using ground = await playground("unsaved_files");
  const edit = (file_path) => played(ground, "Edit", { file_path }, `echo more >> ${file_path}`);
  await played(ground, "Write", { file_path: "probe.ts" }, "echo one > probe.ts", { type: "create" });
  await edit("probe.ts");
  await edit("ideas.md");
  await assertVerdicts(ground, { pass: ["rm probe.ts", "echo x > probe.ts"], "files/delete": ["rm ideas.md"] });
  const elsewhere = { session_id: "other", tool_name: "Bash", tool_input: { command: "rm probe.ts" } };
  assert.equal((await objections(ground, elsewhere)).length, 1);

  await ground.sh("echo by a person >> probe.ts");
  await edit("probe.ts");
  await assertVerdicts(ground, { "files/delete": ["rm probe.ts"] });
});

Deno.test("so can what its commands made, but not what they moved or what holds the last copy", async () => {
  await using ground = await playground("unsaved_files");
  await ran(ground, "echo a > a.txt; mkdir trial && cd trial && sh -c 'date > b'; git log --output c");
  await ran(ground, "echo b >> a.txt; mv a.txt d.txt; cp ideas.md copy.md");
  await assertVerdicts(ground, { pass: ["rm -r d.txt trial copy.md"], "files/delete": ["rm ideas.md copy.md"] });

  await ran(ground, "mkdir old && mv ideas.md old/");
  await ground.sh("echo by a person > trial/mine");
  await assertVerdicts(ground, { "files/delete": ["rm -r old", "rm copy.md", "rm -r trial"] });
});

Deno.test("a copy that the agent took can be put back", async () => {
  await using ground = await playground("unsaved_files");
  await ran(ground, "cp src/app.ts $TMPDIR/kept.ts; echo broken >> src/app.ts");
  await assertVerdicts(ground, {
    pass: ["cp $TMPDIR/kept.ts src/app.ts"],
    "files/overwrite": ["cp $TMPDIR/kept.ts ideas.md"],
  });
});

Deno.test("a write that never ran makes nothing the agent's own", async () => {
  await using ground = await playground("unsaved_files");
  await played(ground, "Bash", { command: "[ -f ideas.md ] || echo x > ideas.md" }, "true");
  await assertVerdicts(ground, { "files/delete": ["rm ideas.md"] });
});
