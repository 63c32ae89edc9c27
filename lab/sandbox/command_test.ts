import assert from "node:assert/strict";
import { claudeCode } from "../../scripts/tools.ts";
import { playground } from "../../testing/playground.ts";

const SANDBOX = ["lab", "sandbox", "--claude", await claudeCode()];
const pre = (command: string) => ({
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] },
});

Deno.test("the tour shows what a project's hook did and what the model read", async () => {
  await using ground = await playground("repo");
  ground.write({
    ".claude/hooks/guard.sh": "grep -q force && { echo 'No force pushes' >&2; exit 2; }; exit 0",
    // A scripted run must not follow the user's settings to another API.
    ".claude/settings.json": {
      ...pre("sh $CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"),
      env: { CLAUDE_CODE_USE_BEDROCK: "1" },
    },
  });
  const tour = () => ground.run([...SANDBOX, "--settings", ".claude/settings.json", "--dir", "../box"]);
  const { code, stdout } = await tour();
  assert.match(stdout, /force origin main\n.*deny: No force pushes \[reached the model\].*\n {2}→ stopped by a hook/);
  assert.match(stdout, /rm -rf src\n.*no answer.*\n {2}→ no hook stopped it/);
  assert.match(stdout, /4 hook runs, 7 tool calls/);
  assert.equal(code, 0);

  ground.write({ ".claude/hooks/guard.sh": "exit 0" });
  assert.doesNotMatch((await tour()).stdout, /stopped by a hook/);
});

Deno.test("a scenario fails on an unmet expectation, a broken hook or a misspelt field", async () => {
  await using ground = await playground();
  const play = (scenario: object) => {
    ground.write({ "s.json": scenario });
    return ground.run([...SANDBOX, "s.json"]);
  };
  const turns = [{ tool_use: { name: "Bash", input: { command: "make deploy" } } }];
  const expect = { stopped: ["make deploy"], model_saw: ["Not on Fridays"] };
  assert.equal((await play({ turns, expect, settings: pre("echo Not on Fridays >&2; exit 2") })).code, 0);
  // The permission rules refuse this call, which is not the hook's doing.
  const unmet = await play({ turns, expect, settings: pre("true") });
  assert.match(unmet.stdout, /Not as expected: stopped: make deploy/);
  assert.equal(unmet.code, 1);
  assert.equal((await play({ turns, settings: pre("exit 1") })).code, 1);
  assert.match((await play({ turns: [{ txet: "" }] })).stderr, /at \/turns\/0\/txet: there is no such field/);
  assert.match((await play({ turns: [{ tool_use: { name: "Bash" } }] })).stderr, /\/turns\/0\/tool_use: .*"input"/);
});

Deno.test("--check-frontmatter names a field that Claude Code does not know", async () => {
  await using ground = await playground();
  const agent = (more: string) => `---\nname: helper\ndescription: Helps\n${more}---\nHelp.`;
  const check = () => ground.run([...SANDBOX, "--plugin-dir", "p", "--check-frontmatter"]);
  ground.write({ "p/.claude-plugin/plugin.json": { name: "p" }, "p/agents/helper.md": agent("") });
  assert.equal((await check()).code, 0);
  ground.write({ "p/agents/helper.md": agent("max_tunrs: 3\n") });
  const { code, stdout } = await check();
  assert.match(stdout, /helper.md.*max_tunrs/);
  assert.equal(code, 1);
});

Deno.test("a live run gets the token and none of the user's setup, and --clean removes only a sandbox", async () => {
  await using ground = await playground();
  ground.write({
    "show-env": '#!/bin/sh\nenv; echo "args: $*"',
    "~/.claude/settings.json": { env: { MINE: "1" } },
    "models.json": { availableModels: ["sonnet"] },
  });
  await ground.sh("chmod +x show-env");
  const live = ["lab", "sandbox", "--live", "--claude", "show-env", "--dir", "box", "--settings", "models.json"];
  const env = { MINE: "1", OTHER: "2", CLAUDECODE: "1", CLAUDE_CODE_OAUTH_TOKEN: "made-up-token" };
  const ran = await ground.run([...live, "--model", "claude-sonnet-5-6"], { env });
  assert.deepEqual(ran.stdout.match(/^(MINE|OTHER|CLAUDECODE|CLAUDE_CODE_OAUTH_TOKEN|HOME)=.*/gm)?.sort(), [
    "CLAUDE_CODE_OAUTH_TOKEN=made-up-token",
    `HOME=${ground.project}/box/home`,
    "OTHER=2",
  ]);
  assert.match(ran.stdout, /args: --settings \S+models.json --model claude-sonnet-5-6/);
  assert.equal(ran.stderr, "");
  assert.equal(await ground.sh("grep -rl made-up-token box || true"), "");
  assert.match((await ground.run([...live, "--model=opus"])).stderr, /no login[^]*opus is not in availableModels/);

  const clean = () => ground.run(["lab", "sandbox", "--clean", "--dir", "box"]);
  ground.write({ "box/notes.txt": "mine" });
  assert.match((await clean()).stderr, /also holds notes.txt/);
  await ground.sh("rm box/notes.txt");
  assert.equal((await clean()).code, 0);
  await ground.sh("test ! -e box");
});
