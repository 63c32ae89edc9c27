import assert from "node:assert/strict";
import { claudeCode } from "../../scripts/tools.ts";
import { BINARY, playground } from "../../testing/playground.ts";
import { runScenario } from "../sandbox/run.ts";

const GUARD = `. "$(dirname "$0")/words.sh"
if grep -q "$WORD"; then echo "No $WORD on $(git branch --show-current) in $PWD" >&2; exit 2; fi`;
const bash = (command: string, cwd?: string) => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
  cwd,
});

Deno.test("any hook is captured, replayed elsewhere, seen to change, and reviewed", async () => {
  await using ground = await playground("repo");
  ground.write({ "guard.sh": GUARD, "words.sh": "WORD=deploy" });
  await ground.sh("git switch -qc release");
  const hook = ["--hook", "sh ./guard.sh"];
  const stdin = JSON.stringify(bash("make deploy", ground.project));
  const captured = await ground.run(["lab", "capture", ...hook, "--name", "a<b"], { stdin });
  assert.deepEqual(captured, { code: 2, stdout: "", stderr: `No deploy on release in ${ground.project}\n` });
  const expectation = () => JSON.parse(ground.read(".claude/lab/a-b.json")).steps[0].expect;
  assert.deepEqual(expectation(), { verdict: "deny", reason: "No deploy on release in /home/dev/project" });

  await ground.sh("git switch -q main");
  assert.equal((await ground.run(["lab", "replay", ...hook])).stdout, "1 passed, 0 failed\n");
  assert.match((await ground.run(["lab", "replay", "--dir", ".claude/lab"])).stderr, /another hook's/);

  ground.write({ "words.sh": "WORD=publish" });
  const failed = await ground.run(["lab", "replay", ...hook, "--junit", "out/junit.xml"]);
  assert.equal(failed.code, 1);
  assert.match(failed.stdout, /- +"verdict": "deny"/);
  assert.match(ground.read("out/junit.xml"), /tests="1" failures="1" errors="0"[^]*name="a&lt;b"[^]*<failure /);

  assert.equal((await ground.run(["lab", "review", ...hook, "--accept"])).code, 0);
  assert.equal(expectation(), null);
});

Deno.test("a hook that edits a file is held to the edit, and replay leaves the real file alone", async () => {
  await using ground = await playground("repo");
  const file_path = `${ground.project}/src/app.ts`;
  const stdin = JSON.stringify({
    hook_event_name: "PostToolUse",
    tool_name: "Edit",
    tool_input: { file_path },
    cwd: ground.project,
  });
  const hook = ["--hook", "echo '// checked' >> src/app.ts"];
  await ground.run(["lab", "capture", ...hook, "--name", "format"], { stdin });
  const after = 'export const greeting = "hi";\n// checked\n';
  assert.deepEqual(JSON.parse(ground.read(".claude/lab/format.json")).steps[0].expect, {
    files: { "src/app.ts": after },
  });
  assert.equal((await ground.run(["lab", "replay", ...hook])).code, 0);
  assert.equal((await ground.run(["lab", "replay", "--hook", "true"])).code, 1);
  assert.equal(ground.read("src/app.ts"), after);
});

Deno.test("a written case takes any spelling of its outcome, and fails on a broken contract", async () => {
  await using ground = await playground();
  const steps = [{ payload: bash("make deploy"), expect: { verdict: "deny", reason: "deploy" } }];
  ground.write({ ".claude/lab/deploy.json": { name: "No deploys", hook: "guard", steps } });
  const replay = (hook: string) => ground.run(["lab", "replay", "--hook", hook, "--timeout", "1"]);
  assert.equal((await replay("echo 'No deploy today' >&2; exit 2")).code, 0);
  assert.equal((await replay(`echo '{"decision":"block","reason":"No deploy"}'`)).code, 0);
  assert.equal((await replay("echo 'Something else' >&2; exit 2")).code, 1);
  assert.match((await replay("echo 'No deploy' >&2; exit 1")).stdout, /To block, exit 2/);
  assert.match((await replay("sleep 30")).stdout, /no answer in 1 s/);

  ground.write({ ".claude/lab/deploy.json": { name: "Out", hook: "guard", files: { "../../x": "" }, steps } });
  assert.match((await replay("true")).stdout, /lies outside the project/);
  // The temp project links to the real node_modules.
  const through = [{ ...steps[0], files: { "node_modules/a.js": "changed" } }];
  ground.write({
    "node_modules/a.js": "real",
    ".claude/lab/deploy.json": { name: "Link", hook: "guard", steps: through },
  });
  assert.match((await replay("true")).stdout, /lies outside the project/);
  assert.equal(ground.read("node_modules/a.js"), "real");
});

Deno.test("a capture says that a hook is broken, and then holds it to that very fault", async () => {
  await using ground = await playground();
  const stdin = JSON.stringify(bash("ls", ground.project));
  const { code, stderr } = await ground.run(["lab", "capture", "--hook", "echo one"], { stdin });
  assert.match(stderr, /breaks its contract. Prints plain text/);
  assert.equal(code, 0);
  assert.equal((await ground.run(["lab", "replay", "--hook", "echo one"])).code, 0);
  assert.equal((await ground.run(["lab", "replay", "--hook", "echo two"])).code, 1);
});

Deno.test("in real Claude Code, a captured hook works as it did and leaves a case", async () => {
  await using ground = await playground("repo");
  ground.write({ "guard.sh": GUARD, "words.sh": "WORD=deploy" });
  const wrapped = { type: "command", command: BINARY, args: ["lab", "capture", "--hook", "sh guard.sh"] };
  const run = await runScenario({
    settings: { hooks: { PreToolUse: [{ hooks: [wrapped] }] } },
    turns: ["echo deploy", "echo hello"].map((command) => ({ tool_use: { name: "Bash", input: { command } } })),
  }, { claude: await claudeCode(), home: ground.home, project: ground.project });
  assert.deepEqual(run.calls.map(({ deniedByHook }) => deniedByHook), [true, false]);
  assert.equal((await ground.run(["lab", "replay", "--hook", "sh guard.sh"])).stdout, "2 passed, 0 failed\n");
});

Deno.test("--watch runs again when the script changes", async () => {
  await using ground = await playground();
  const steps = [{ payload: bash("ls"), expect: { verdict: "deny" } }];
  ground.write({ "guard.sh": "exit 0", ".claude/lab/ls.json": { name: "ls", hook: "sh guard.sh", steps } });
  const args = ["lab", "replay", "--hook", "sh guard.sh", "--watch"];
  const options = { args, cwd: ground.project, env: ground.env, clearEnv: true };
  await using child = new Deno.Command(BINARY, { ...options, stdout: "piped", stderr: "null" }).spawn();
  let seen = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (text.includes("0 passed")) ground.write({ "guard.sh": "echo no >&2; exit 2" });
    if ((seen += text).includes("1 passed")) break;
  }
  assert.match(seen, /0 passed, 1 failed\n1 passed, 0 failed/);
});
