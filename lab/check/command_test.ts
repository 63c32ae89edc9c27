import assert from "node:assert/strict";
import { type Playground, playground } from "../../testing/playground.ts";

const hook = (command: string, more = {}) => ({ hooks: [{ type: "command", command, ...more }] });
const GUARD = `#!/bin/sh\ngrep -q 'rm -rf' && { echo 'No rm' >&2; exit CODE; }\nexit 0\n`;

async function check(ground: Playground, settings: unknown, file = ".claude/settings.json") {
  ground.write({ [file]: settings });
  const { code, stdout } = await ground.run(["lab", "check", file.replace("~", ground.home), "--json"]);
  const [report] = JSON.parse(stdout).files;
  const errors = report.problems.filter((p: { severity: string }) => p.severity === "error");
  return { code, report, errors: errors.map((p: { code: string }) => p.code) };
}

Deno.test("sound hooks pass, run in a copy of the project, and show their time", async () => {
  await using ground = await playground("repo");
  ground.write({ ".claude/hooks/guard.sh": GUARD.replace("CODE", "2") });
  await ground.sh("chmod +x .claude/hooks/guard.sh");
  const { code, report } = await check(ground, {
    env: { NAME: "greeter" },
    hooks: {
      PreToolUse: [{ matcher: "Bash", ...hook('"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh') }],
      PostToolUse: [{ matcher: "Read", ...hook("sleep", { args: ["0.1"] }) }],
      SessionStart: [hook('grep -o "$NAME" package.json && touch marker ~/marker')],
    },
  });
  assert.deepEqual([code, report.problems], [0, []]);
  const denied = report.hooks[0].runs.filter((run: { exitCode: number }) => run.exitCode === 2);
  assert.deepEqual(denied.map((run: { sample: string }) => run.sample), ["Bash rm -rf <project>"]);
  assert.ok(report.addedMs.Read >= 100);
  assert.equal(report.addedMs.Edit, 0);
  assert.equal(await ground.sh("find . ~ -name marker"), "");
});

Deno.test("each broken contract is named, and exits 1", async (t) => {
  await using ground = await playground();
  ground.write({ "guard.sh": GUARD.replace("CODE", "1") });
  const pre = (entry: object) => ({ hooks: { PreToolUse: [{ matcher: "Bash", ...entry }] } });
  const broken: [string, unknown][] = [
    ["missing-command", pre(hook("./absent.sh"))],
    ["missing-command", pre(hook("no-such-program", { args: [] }))],
    ["missing-command", pre(hook("sh absent.sh"))],
    ["missing-command", pre(hook("no-such-program || true"))],
    ["missing-command", pre(hook("${CLAUDE_PLUGIN_ROOT}/guard.sh"))],
    ["not-executable", pre(hook("./guard.sh"))],
    ["not-executable", pre(hook("${CLAUDE_PROJECT_DIR}/guard.sh", { args: [] }))],
    ["exit-code", pre(hook("sh guard.sh"))],
    ["ignored-output", { hooks: { Stop: [hook(`echo '{"permissionDecision":"deny"}'`)] } }],
    ["rejected-output", pre(hook(`echo '{"decision":"deny"}'`))],
    ["unknown-event", { hooks: { PreTooluse: [hook("true")] } }],
    ["matcher", pre({ matcher: "bash", ...hook("true") })],
    ["matcher", { hooks: { Stop: [hook("true", { if: "Bash(git *)" })] } }],
    ["timeout", pre(hook("sleep 30; true", { timeout: 0.2 }))],
    ["shape", pre({ type: "command", command: "true" })],
    ["shape", pre(hook("true", { timeout: "5" }))],
    ["shape", { Stop: [hook("true")] }],
    ["shape", '{ "hooks": { "Stop": [], "Stop": [] } }'],
    ["syntax", '// mine\n{ "hooks": {} }'],
  ];
  for (const [problem, settings] of broken) {
    await t.step(JSON.stringify(settings), async () => {
      const { code, errors } = await check(ground, settings);
      assert.deepEqual([code, errors], [1, [problem]]);
    });
  }
});

Deno.test("the user's own hooks find their scripts in the temp HOME, and nothing else of it", async () => {
  await using ground = await playground();
  ground.write({
    "~/.claude/hooks/hello.sh": '. "$(dirname "$0")/lib.sh"; ls -A ~/.claude',
    "~/.claude/hooks/lib.sh": "",
    "~/.claude/notes.txt": "private",
  });
  const settings = { hooks: { SessionStart: [hook("sh ~/.claude/hooks/hello.sh")] } };
  const { code, report } = await check(ground, settings, "~/.claude/settings.json");
  assert.deepEqual([code, report.hooks[0].runs[0].effect], [0, { context: "hooks\nprojects" }]);
});

Deno.test("a plugin's folder is checked, and the report names file and line", async () => {
  await using ground = await playground();
  const hooks = JSON.stringify({ hooks: { Stop: [hook('sh "${CLAUDE_PLUGIN_ROOT}/stop.sh"')] } }, null, 2);
  ground.write({
    "p/stop.sh": "echo again >&2; exit 2",
    "p/hooks/hooks.json": `\uFEFF${hooks.replaceAll("\n", "\r\n")}`,
  });
  const { code, stdout } = await ground.run(["lab", "check", "p"]);
  assert.equal(code, 0);
  assert.match(stdout, /p\/hooks\/hooks.json:6 warning stop-loop/);
  assert.equal((await ground.run(["lab", "check", "p", "--strict"])).code, 1);
  assert.match((await ground.run(["lab", "check", "absent.json"])).stderr, /^Cannot read .*there is no such file/);
});

Deno.test("a script that is there and still not found has its cause named", async () => {
  await using ground = await playground();
  ground.write({ "my app/ok.sh": "#!/bin/sh\n", "my app/crlf.sh": "#!/bin/sh\r\n" });
  await ground.sh("chmod +x 'my app'/*.sh");
  const commands = ['"$CLAUDE_PROJECT_DIR"/ok.sh', "$CLAUDE_PROJECT_DIR/ok.sh", "./crlf.sh"];
  const settings = { hooks: { Stop: commands.map((command) => hook(command)) } };
  const { report } = await check(ground, settings, "my app/.claude/settings.json");
  const causes = report.problems.map(({ message }) => message.match(/double quotes|CRLF/)?.[0]);
  assert.deepEqual(causes, ["double quotes", "CRLF"]);
});
