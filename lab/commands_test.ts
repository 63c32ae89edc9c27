import assert from "node:assert/strict";
import { madeTurns, seed, times } from "../testing/eta.ts";
import { playground } from "../testing/playground.ts";

const TOKEN = "ghp_" + "a1B2c3D4e5".repeat(4);

function unreleased(ground) {
  const tool_input = { file_path: `${ground.project}/CHANGELOG.md`, content: `## Unreleased\n\n- Rotate ${TOKEN}\n` };
  return { session_id: "s1", cwd: ground.project, hook_event_name: "PreToolUse", tool_name: "Write", tool_input };
}

async function captured(ground) {
  const { code, stdout, stderr } = await ground.run(["lab", "capture", "--name", "my ask"], {
    stdin: JSON.stringify(unreleased(ground)),
  });
  assert.deepEqual([code, stderr], [0, "Saved .claude/lab/my-ask.json\n"]);
  assert.equal(JSON.parse(stdout).hookSpecificOutput.permissionDecision, "ask");
  return ground.read(".claude/lab/my-ask.json");
}

Deno.test("the built-in cases replay from any folder, with no git and no trace", async () => {
  await using ground = await playground();
  const { code, stdout } = await ground.run(["lab", "replay"], { env: { PATH: "" } });
  assert.match(stdout, /^\d{2,} passed, 0 failed\n$/);
  assert.deepEqual([code, ground.world.files.stat(ground.data)], [0, null]);
});

Deno.test("every rule has a firing case and a near miss", async () => {
  await using ground = await playground();
  const { code, stdout } = await ground.run(["lab", "coverage", "--json"]);
  assert.deepEqual([JSON.parse(stdout).lacking, code], [[], 0]);
});

Deno.test("a capture holds no secret or personal path, and replays on another machine", async () => {
  await using here = await playground("repo");
  await using there = await playground();
  const text = await captured(here);
  assert.ok(!text.includes(TOKEN) && !text.includes(here.root), text);
  there.write({ ".claude/lab/theirs.json": text });
  assert.equal((await there.run(["lab", "replay", "theirs"], { env: { PATH: "" } })).stdout, "1 passed, 0 failed\n");
});

Deno.test("a changed answer fails with a diff until it is accepted", async () => {
  await using ground = await playground("repo");
  const text = await captured(ground);
  const changed = text.replace('"permissionDecision": "ask"', '"permissionDecision": "deny"');
  ground.write({ ".claude/lab/my-ask.json": changed });
  const failed = await ground.run(["lab", "replay", "my ask"]);
  assert.equal(failed.code, 1);
  assert.match(failed.stdout, /- +"permissionDecision": "deny",\n +\+ +"permissionDecision": "ask",/);

  assert.equal((await ground.run(["lab", "review", "my ask"])).code, 1);
  assert.equal(ground.read(".claude/lab/my-ask.json"), changed);
  assert.equal((await ground.run(["lab", "review", "my ask", "--accept"])).code, 0);
  assert.equal((await ground.run(["lab", "replay", "my ask"])).code, 0);
});

Deno.test("a missing fact or a broken case fails clearly, and cannot be accepted", async () => {
  await using ground = await playground("repo");
  const text = await captured(ground);
  ground.write({
    ".claude/lab/my-ask.json": text.replace("git.existingTags", "git.other"),
    ".claude/lab/torn.json": '{\n"name": ',
  });
  const { code, stdout } = await ground.run(["lab", "review", "--accept", ".claude/lab"]);
  assert.equal(code, 1);
  assert.match(stdout, /lacks the fact "git\.existingTags .*claudetto lab capture/);
  assert.match(stdout, /torn\n {2}Cannot play this case: line 2: value expected/);
  assert.match(stdout, /0 accepted, 2 left failing/);
});

Deno.test("coverage fails for a rule with no near miss", async () => {
  await using ground = await playground("repo");
  await captured(ground);
  const { code, stdout } = await ground.run(["lab", "coverage", "--dir", ".claude/lab"]);
  assert.equal(code, 1);
  assert.match(stdout, /repostate\/unreleased +1 +none/);
});

Deno.test("live events are captured only while capture is on", async () => {
  await using ground = await playground("repo");
  for (const mode of ["off", "on", "off"]) {
    await ground.run(["lab", "capture", mode]);
    assert.equal((await ground.hook("PreToolUse", unreleased(ground))).decision, "ask");
  }
  assert.equal((await ground.run(["lab", "replay", ".claude/lab"])).stdout, "1 passed, 0 failed\n");
});

Deno.test("a capture is not written through a project's link", async () => {
  await using ground = await playground("repo");
  await ground.sh("mkdir .claude ~/private; ln -s ~/private .claude/lab");
  const { stderr } = await ground.run(["lab", "capture"], { stdin: JSON.stringify(unreleased(ground)) });
  assert.match(stderr, /a link leads it out/);
  assert.deepEqual(ground.world.files.list(`${ground.home}/private`), []);
});

Deno.test("a stop that reads a summary and then adds to its log replays", async () => {
  await using ground = await playground("repo");
  await seed(ground, madeTurns(times(10, () => ({}))));
  await ground.run(["lab", "capture", "on"]);
  await ground.hook("UserPromptSubmit", { prompt: "Fix the crash in the greeting" });
  assert.equal((await ground.hook("Stop", { last_assistant_message: "I'll need 3 hours." })).decision, "block");
  assert.equal((await ground.run(["lab", "replay", ".claude/lab"])).stdout, "2 passed, 0 failed\n");
  assert.ok(Number(await ground.sh("cat .claude/lab/* | wc -l")) < 500, "the model's weights take a line each");
});

Deno.test("a capture from folders with spaces and accents replays", async () => {
  await using ground = await playground("repo");
  const [home, project] = [`${ground.root}/Zoé B`, `${ground.root}/Zoé B/my app`];
  await ground.sh(`mkdir '${home}'; cp -R . '${project}'`);
  const stdin = JSON.stringify(unreleased({ project }));
  const env = { HOME: home, CLAUDE_PROJECT_DIR: project };
  const { stderr } = await ground.run(["lab", "capture", "--name=ask", `--dir=${ground.project}/cases`], {
    stdin,
    env,
  });
  assert.equal(stderr, "Saved cases/ask.json\n");
  assert.doesNotMatch(ground.read("cases/ask.json"), /Zo|my app/);
  assert.match(ground.read("cases/ask.json"), /"fires": \["repostate\/unreleased"\]/);
  assert.equal((await ground.run(["lab", "replay", "--dir", "cases"])).stdout, "1 passed, 0 failed\n");
});

Deno.test("a capture replays though its rules read the folders above the home, or a path's hash", async () => {
  await using ground = await playground("repo");
  ground.write({
    "~/.claude/claudetto.jsonc": { slices: { "agents-md": "on" } },
    "AGENTS.md": "Use tabs.",
  });
  await ground.run(["lab", "capture", "on"]);
  assert.match((await ground.hook("SessionStart", { source: "startup" })).context!, /Use tabs/);
  const write = { ...unreleased(ground), tool_use_id: "first" };
  assert.equal((await ground.hook("PreToolUse", write)).decision, "ask");
  await ground.hook("PostToolUse", { ...write, hook_event_name: "PostToolUse" });
  assert.equal((await ground.hook("PreToolUse", { ...write, tool_use_id: "second" })).decision, undefined);
  assert.equal((await ground.run(["lab", "replay", ".claude/lab"])).stdout, "4 passed, 0 failed\n");
  assert.equal(await ground.sh("grep -l claudetto-test .claude/lab/* || true"), "");
});

Deno.test("a live capture that cannot be saved says so once, and keeps the answer", async () => {
  await using ground = await playground("repo");
  await ground.run(["lab", "capture", "on"]);
  await ground.sh("mkdir -p .claude ~/outside; rm -rf .claude/lab; ln -s ~/outside .claude/lab");
  const first = await ground.bash("rm -rf /usr");
  assert.equal(first.decision, "deny");
  assert.match(first.notice, /Cannot save the case: .*a link leads it out/);
  assert.equal((await ground.bash("ls")).stdout, "");
});
