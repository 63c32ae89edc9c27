import assert from "node:assert/strict";
import { subcommandOf } from "../hooks/kernel/events.ts";
import { playground } from "../testing/playground.ts";

/** Sends one event to each install at once, as Claude Code does, and gives what they printed. */
async function send(ground, installs, hook_event_name, fields = {}) {
  const stdin = JSON.stringify({ session_id: "s", cwd: ground.project, hook_event_name, ...fields });
  const runs = installs.map((via) => ground.run([subcommandOf(hook_event_name), "--via", via], { stdin }));
  return (await Promise.all(runs)).map(({ stdout }) => stdout);
}
const facts = (outputs) => outputs.filter((text) => text.includes("Git state")).length;

Deno.test("one of several installs serves each event, also when a payload comes again or an install goes", async () => {
  await using ground = await playground("repo");
  const compact = { source: "compact" };
  for (const installs of [["user", "project", "plugin"], ["user", "project", "plugin"], ["plugin", "user"], ["user"]]) {
    assert.equal(facts(await send(ground, installs, "SessionStart", compact)), 1);
  }
});

Deno.test("each install gives a guard's answer, whichever comes first, and tool calls leave no files", async () => {
  await using ground = await playground("repo");
  ground.write({ "notes.txt": "unsaved\n" });
  await send(ground, ["user", "plugin"], "SessionStart");
  const kept = await ground.sh(`ls ${ground.data}/sessions/s/twins`);
  const call = (tool_use_id, command) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id });
  const [first] = await send(ground, ["plugin"], "PreToolUse", call("t1", "rm notes.txt"));
  assert.match(first, /"permissionDecision":"ask"/);
  assert.deepEqual(await send(ground, ["user"], "PreToolUse", call("t1", "rm notes.txt")), [first]);
  assert.deepEqual(await send(ground, ["user", "plugin"], "PreToolUse", call("t2", "ls")), ["", ""]);
  assert.equal(await ground.sh(`ls ${ground.data}/sessions/s/twins`), kept);
});

Deno.test("with a data folder that cannot be written, every install serves", async () => {
  await using ground = await playground("repo");
  ground.write({ "~/.claude/claudetto": "a file\n" });
  assert.equal(facts(await send(ground, ["user", "plugin"], "SessionStart")), 2);
});
