/** The session slices and the mod, installed by setup, in real Claude Code. */
import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { mockClientEnv, startMockApi } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { installInPlace, playInClient } from "../../../testing/install.ts";
import { playground } from "../../../testing/playground.ts";

const bash = (command) => ({ tool_use: { name: "Bash", input: { command } } });
const shown = (run, kind) => run.lines.filter(({ subtype }) => subtype === kind).map(({ text }) => text);

async function installed(...features) {
  const ground = await playground("repo");
  await installInPlace(ground, ...features.flatMap((name) => ["--with", name]));
  return ground;
}

Deno.test("attribution and sembr rewrite a commit and a file", async () => {
  await using ground = await installed("trim", "sembr");
  await playInClient(ground, {
    allow: ["Bash", "Write"],
    args: ["--model", "claude-sonnet-5-5"],
    turns: [
      { tool_use: { name: "Write", input: { file_path: "$CWD/a.md", content: "One. Two.\n" } } },
      bash(`git add a.md && git commit -m "$(cat <<'EOF'\nAdd a\n\nIt is new. It is short.\nEOF\n)"`),
    ],
  });
  assert.equal(ground.read("a.md"), "One.\nTwo.\n");
  assert.equal(
    await ground.sh("git log -1 --format=%B"),
    "Add a\n\nIt is new.\nIt is short.\n\nCo-Authored-By: Claude Sonnet 5.5 <noreply@anthropic.com>",
  );
});

Deno.test("trim, prompt and surface each shrink the first request", async () => {
  const bytes = async (...features) => {
    await using ground = await installed(...features);
    return JSON.stringify((await playInClient(ground, { turns: [{ text: "Hi." }] })).requests[0].body).length;
  };
  const plain = await bytes();
  const saved = { trim: 17_000, prompt: 900, surface: 5_800, "trim,prompt,surface": 24_000 };
  for (const [features, least] of Object.entries(saved)) {
    const left = await bytes(features);
    assert.ok(plain - left >= least, `${features} leaves ${left} of ${plain} bytes`);
  }
});

Deno.test("the mark appears above the status line, and clears", async () => {
  await using ground = await installed();
  const other = await playInClient(ground, { turns: [{ text: "One.", model: "claude-haiku-4-5" }] });
  assert.match(shown(other, "ui_status").at(-1), /^Served by claude-haiku-4-5, not the requested /);
  const model = other.requests[0].body.model;
  const same = await playInClient(ground, { args: ["--continue", "--model", model], turns: [{ text: "Two." }] });
  assert.match(shown(same, "ui_status")[0], /^Served by/);
  assert.equal(shown(same, "ui_status").at(-1), null);
});

Deno.test("you-should-know shows a toast that Claude does not see, and a deny rule still denies", async () => {
  await using ground = await installed("you-should-know");
  const run = await playInClient(ground, {
    settings: { permissions: { deny: ["Bash(touch denied)"] } },
    allow: ["Bash"],
    turns: [bash("touch denied"), bash("touch made"), { match: "An agent is about to", text: "It leaves a file." }],
  });
  assert.deepEqual(run.calls.map(({ denied }) => denied), [true, false]);
  assert.deepEqual(shown(run, "ui_toast"), ["It leaves a file."]);
  assert.doesNotMatch(run.modelSaw, /It leaves a file/);
});

Deno.test("the automatic handoff asks for the file, clears, and resumes from it", async () => {
  await using ground = await playground("repo");
  ground.write({ "~/.claude/claudetto.jsonc": { handoff: { mode: "auto", percent: 1 } } });
  await installInPlace(ground);
  const file_path = `${ground.project}/.claudetto/handoff/handoff-20260105T100000Z.md`;
  await using mock = startMockApi([
    { text: "Half done.", usage: { input_tokens: 50_000 } },
    { match: "time to hand over", tool_use: { name: "Write", input: { file_path, content: "Goal: greet.\n" } } },
  ]);
  // With its input held open, the client stays between turns, as it does in the terminal.
  const streams = ["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"];
  await using client = new Deno.Command(await claudeCode(), {
    args: [...streams, "--permission-mode=acceptEdits"],
    cwd: ground.project,
    clearEnv: true,
    env: mockClientEnv({ ...ground, config: `${ground.home}/.claude` }, mock.url),
    stdin: "piped",
    stdout: "null",
  }).spawn();
  const prompt = { type: "user", message: { role: "user", content: "The first task." } };
  const input = client.stdin.getWriter();
  await input.write(new TextEncoder().encode(`${JSON.stringify(prompt)}\n`));
  for (let tries = 0; mock.requests.length < 4 && tries < 600; tries++) await delay(100);
  await input.close();
  await client.status;

  const last = mock.requests.at(-1).text;
  assert.match(last, /Read `\.claudetto\/handoff\/handoff-20260105T100000Z\.md`, and carry on/);
  assert.doesNotMatch(last, /The first task/);
});
