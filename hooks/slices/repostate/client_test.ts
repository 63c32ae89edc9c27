import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { BINARY, playground } from "../../../testing/playground.ts";
import { startRegistry } from "../../../testing/registry.ts";
import { subcommandOf } from "../../kernel/events.ts";

const CHANGELOG = "# Changelog\n\n## [Unreleased]\n\n- A greeting.\n";

Deno.test("in real Claude Code, the facts reach the model, both asks hold, and the captured session replays", async () => {
  await using ground = await playground("repo");
  await using registry = startRegistry();
  ground.write({ "CHANGELOG.md": CHANGELOG, "~/.npmrc": `registry=${registry.url}\n` });
  await ground.run(["lab", "capture", "on"]);
  const hooks = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"]
    .map((event) => [event, [{ hooks: [{ type: "command", command: BINARY, args: [subcommandOf(event)] }] }]]);
  const file_path = "$CWD/CHANGELOG.md";
  const run = await runScenario({
    settings: { hooks: Object.fromEntries(hooks) },
    allow: ["Read", "Edit", "Bash(npm install *)"],
    turns: [
      { tool_use: { name: "Read", input: { file_path } } },
      { tool_use: { name: "Edit", input: { file_path, old_string: "A greeting.", new_string: "A farewell." } } },
      { tool_use: { name: "Bash", input: { command: "npm install left-padder-ultra" } } },
      { text: "Done.", model: "claude-haiku-4-5" },
    ],
  }, { claude: await claudeCode(), home: ground.home, project: ground.project, config: `${ground.home}/.claude` });

  const commit = await ground.sh("git describe --tags --always");
  assert.ok(run.requests[0].text.includes(`branch \`main\`, \`git describe\` gives \`${commit}\`. Version \`1.2.0\``));
  assert.deepEqual(run.calls.map(({ denied }) => denied), [false, true, true]);
  assert.equal(ground.read("CHANGELOG.md"), CHANGELOG);
  assert.match(run.modelSaw, /has no git tag.*claudetto repostate\/unreleased/);
  assert.match(run.modelSaw, /does not have `left-padder-ultra`/);
  assert.deepEqual(registry.requests, ["/left-padder-ultra"]);
  assert.match(run.notices.join("\n"), /Served by claude-haiku-4-5, not the requested claude-/);

  await using elsewhere = await playground();
  const replayed = await elsewhere.run(["lab", "replay", "--dir", `${ground.project}/.claude/lab`], {
    env: { PATH: "" },
  });
  assert.equal(replayed.stdout, "7 passed, 0 failed\n");
  assert.equal(await ground.sh(`grep -rl '${ground.root.split("/").pop()}' .claude/lab || true`), "");
});
