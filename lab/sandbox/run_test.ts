import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { claudeCode } from "../../scripts/tools.ts";
import { createSandbox, runScenario } from "./run.ts";

const claude = await claudeCode();
const hook = (event: string, command: string) => ({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } });
const touch = (name: string) => ({ tool_use: { name: "Bash", input: { command: `touch $CWD/${name}` } } });

Deno.test("a hook that exits 2 stops the call, and the model reads why", async () => {
  await using sandbox = await createSandbox();
  const run = await runScenario({
    settings: hook("PreToolUse", "echo not today >&2; exit 2"),
    allow: ["Bash"],
    turns: [touch("marker"), { text: "Done." }],
  }, { claude, ...sandbox });
  assert.equal(existsSync(`${sandbox.project}/marker`), false);
  assert.deepEqual(run.hooks.map((h) => [h.name, h.exitCode, h.stderr]), [["PreToolUse:Bash", 2, "not today\n"]]);
  assert.equal(run.calls[0].denied, true);
  assert.match(run.modelSaw, /hook error.*not today/);
  assert.deepEqual([run.code, run.result, run.unplayed], [0, "Done.", []]);
});

Deno.test("only an allowed call runs", async () => {
  await using sandbox = await createSandbox();
  const run = await runScenario({
    allow: ["Bash(touch *)", "Read"],
    files: { "docs/a.txt": "alpha" },
    turns: [touch("yes"), {
      tool_use: [
        { name: "Write", input: { file_path: "$CWD/no", content: "" } },
        { name: "Read", input: { file_path: "$CWD/docs/a.txt" } },
      ],
    }],
  }, { claude, ...sandbox });
  assert.deepEqual(run.calls.map((call) => call.denied), [false, true, false]);
  assert.deepEqual(["yes", "no"].map((name) => existsSync(`${sandbox.project}/${name}`)), [true, false]);
  assert.match(run.calls[2].result, /alpha/);
});

Deno.test("a notice reaches the user and not the model", async () => {
  await using sandbox = await createSandbox();
  const settings = hook("Stop", `echo '{"systemMessage":"all quiet"}'`);
  const run = await runScenario({ settings, turns: [] }, { claude, ...sandbox });
  assert.deepEqual(run.notices, ["Stop says: all quiet"]);
  assert.doesNotMatch(run.modelSaw, /all quiet/);
});

Deno.test("a session can be resumed and compacted", async () => {
  await using sandbox = await createSandbox();
  const options = { claude, ...sandbox };
  const first = await runScenario({ prompt: "--remember the walrus", turns: [{ text: "Noted." }] }, options);
  const settings = hook("SessionStart", "true");
  const second = await runScenario({ prompt: "/compact", args: ["--continue"], settings, turns: [] }, options);
  assert.equal(second.sessionId, first.sessionId);
  assert.match(second.modelSaw, /--remember the walrus/);
  assert.deepEqual(second.hooks.map((h) => h.name), ["SessionStart:resume", "SessionStart:compact"]);
});

Deno.test("a matched turn waits for the subagent", async () => {
  await using sandbox = await createSandbox();
  const input = { description: "Look", prompt: "count the otters", run_in_background: false };
  const run = await runScenario({
    turns: [{ match: "count the otters", text: "Seven otters." }, { tool_use: { name: "Agent", input } }],
  }, { claude, ...sandbox });
  assert.match(run.calls[0].result, /Seven otters/);
});

Deno.test("a scripted error ends the run, and a hung client is stopped", async () => {
  await using sandbox = await createSandbox();
  const options = { claude, ...sandbox };
  const failed = await runScenario(
    { turns: [{ error: { status: 400, message: "no such walrus" }, repeat: 50 }] },
    options,
  );
  assert.equal(failed.code, 1);
  assert.match(failed.result, /no such walrus/);
  const hung = await runScenario({ settings: hook("Stop", "sleep 60"), turns: [], timeout_ms: 500 }, options);
  assert.equal(hung.timedOut, true);
});
