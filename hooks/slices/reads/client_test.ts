import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { BINARY, playground } from "../../../testing/playground.ts";

Deno.test("in real Claude Code, a second read is denied once, and a refusal that no person gave is no rejection", async () => {
  await using ground = await playground("repo");
  ground.write({ "a.txt": "line\n".repeat(300), "b.txt": "line\n" });
  const read = (name, range) => ({ name: "Read", input: { file_path: `$CWD/${name}`, ...range } });
  const bash = (command) => ({ tool_use: { name: "Bash", input: { command } } });
  // A real model takes longer to answer than the client does to write its transcript.
  const delay_ms = 700;
  const settings = {
    hooks: { PreToolUse: [{ hooks: [{ type: "command", command: BINARY, args: ["pre-tool-use"] }] }] },
  };
  const place = {
    claude: await claudeCode(),
    home: ground.home,
    project: ground.project,
    config: `${ground.home}/.claude`,
  };
  const run = await runScenario({
    settings,
    turns: [
      { tool_use: [read("a.txt", { limit: 100 }), read("a.txt", { offset: 101, limit: 100 }), read("b.txt")] },
      { tool_use: read("a.txt", { offset: 50, limit: 101 }), delay_ms },
      { tool_use: read("a.txt", { offset: 50, limit: 101 }) },
      { tool_use: read("a.txt", { offset: 150, limit: 101 }) },
      bash("touch unallowed"),
      bash("claudetto pause 1h"),
      { ...bash("touch unallowed"), delay_ms },
      bash("claudetto pause 1h"),
      { text: "Done." },
    ],
  }, place);
  assert.deepEqual(run.calls.filter(({ tool }) => tool === "Read").map(({ denied }) => denied), [
    false,
    false,
    false,
    true,
    false,
    false,
  ]);
  assert.match(run.modelSaw, /lines 1–200 of `a\.txt`/);
  assert.match(run.modelSaw, /claudetto protect\/own-command/);
  assert.doesNotMatch(run.modelSaw, /reads\/rejected-call/);

  await runScenario({ settings, prompt: "/compact", args: ["--continue"], turns: [] }, place);
  const later = await runScenario(
    { settings, args: ["--continue"], turns: [{ tool_use: read("b.txt"), delay_ms }] },
    place,
  );
  assert.deepEqual([later.sessionId, later.calls[0].denied], [run.sessionId, false]);
});
