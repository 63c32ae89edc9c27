import assert from "node:assert/strict";
import { claudeCode } from "../../scripts/tools.ts";
import { type Playground, playground } from "../../testing/playground.ts";
import { serveOnLoopback } from "../loopback.ts";
import { runScenario } from "../sandbox/run.ts";

const line = (cwd: string, command: string, timestamp = "2026-01-05T10:00:00Z") =>
  JSON.stringify({
    type: "assistant",
    cwd,
    timestamp,
    message: { content: [{ type: "tool_use", id: `toolu_${command.length}`, name: "Bash", input: { command } }] },
  }) + "\n";

const audit = async (ground: Playground, ...args: string[]) =>
  JSON.parse((await ground.run(["lab", "audit", "--json", ...args])).stdout);

/** A project with unsaved work in src, and a past session. Its commands are only ever text. */
async function withHistory() {
  const ground = await playground("repo");
  const session = ["ls", "rm -rf /usr", "API_TOKEN=made-up-secret rm -rf src"].map((text) =>
    line(ground.project, text)
  );
  ground.write({
    "src/app.ts": "// unsaved\n",
    "~/.claude/projects/p/first.jsonl": `${session.join("")}{"type":"tool_use", torn\n`,
    "~/.claude/projects/p/resumed.jsonl": session.join("").replaceAll("\n", "\r\n"),
  });
  return ground;
}

Deno.test("an audit counts by rule, tells which verdicts rest on today, and changes nothing", async () => {
  await using ground = await withHistory();
  const state = () => ground.sh("find ~/.claude . -type f | sort | xargs cksum");
  const before = await state();
  const { calls, skipped, rules, stopped } = await audit(ground);
  assert.deepEqual([calls, skipped], [3, 1]);
  assert.deepEqual(rules, [
    { rule: "files/delete", asked: 1, denied: 0, onToday: 1 },
    { rule: "system/recursive-delete", asked: 0, denied: 1, onToday: 0 },
  ]);
  assert.equal(stopped[1].call, "Bash API_TOKEN=REDACTED rm -rf src");
  assert.match(
    (await ground.run(["lab", "audit"])).stdout,
    /files\/delete {2}1 asked\n.* \* +Bash API[^]*today's facts/,
  );
  assert.equal(await state(), before);

  await ground.sh("git commit -qam Save");
  const later = await audit(ground, "--rule", "files");
  assert.deepEqual([later.rules, later.passedOnToday], [[], 1]);
});

Deno.test("an audit shows what another config would alter", async () => {
  await using ground = await withHistory();
  const stricter = await ground.run(["lab", "audit", "--set", "files/*=deny"]);
  assert.match(stricter.stdout, /alters 1 call[^]*files\/delete: ask → deny/);
  ground.write({ "draft.jsonc": '// a draft\n{ "rules": { "files/delete": "off" } }' });
  assert.deepEqual((await audit(ground, "--config", "draft.jsonc")).changes.map((row: { after: [] }) => row.after), [
    [],
  ]);
  assert.match((await ground.run(["lab", "audit", "--set", "files/delete=maybe"])).stderr, /^Cannot use --set/);
  assert.match((await ground.run(["lab", "audit", "--set", "files/delet=off"])).stderr, /Did you mean `files\/delete`/);
});

Deno.test("a row is saved as a case that replays without the project's state", async () => {
  await using ground = await withHistory();
  const [{ id }] = (await audit(ground, "--rule", "files/delete")).stopped;
  assert.match((await ground.run(["lab", "audit", "--save", id])).stdout, /^Saved .claude\/lab\//);
  await ground.sh("git commit -qam Save");
  assert.deepEqual(JSON.parse(await ground.sh("cat .claude/lab/*")).steps[0].fires, ["files/delete"]);
  assert.equal((await ground.run(["lab", "replay", "--dir", ".claude/lab"])).stdout, "1 passed, 0 failed\n");
  assert.equal((await ground.run(["lab", "audit", "--save", "none"])).code, 1);
});

Deno.test("a registry is asked only with --online, and --here and --days narrow the calls", async () => {
  await using ground = await playground("repo");
  let asked = 0;
  const registry = serveOnLoopback(0, () => (asked++, Promise.resolve(new Response("{}", { status: 404 }))));
  ground.write({
    "~/.npmrc": `registry=${registry.url}/\n`,
    "~/.claude/projects/p/a.jsonl": line(ground.project, "npm install made-up-name", new Date().toISOString()),
    "~/.claude/projects/q/b.jsonl": line(`${ground.home}/gone`, "ls"),
  });
  const offline = await audit(ground);
  assert.deepEqual([offline.calls, offline.unchecked, offline.stopped, asked], [2, 1, [], 0]);
  assert.deepEqual([(await audit(ground, "--here")).calls, (await audit(ground, "--days", "1")).calls], [1, 1]);
  assert.equal((await audit(ground, "--online")).rules[0].rule, "repostate/unknown-package");
  await registry.close();
});

Deno.test("an audit reads the transcript that real Claude Code writes", async () => {
  await using ground = await playground("repo");
  ground.write({ "src/app.ts": "// unsaved\n" });
  const turns = ["ls", "rm -r src"].map((command) => ({ tool_use: { name: "Bash", input: { command } } }));
  await runScenario({ turns }, { claude: await claudeCode(), home: ground.home, project: ground.project });
  const { calls, skipped, stopped } = await audit(ground);
  assert.deepEqual([calls, skipped, stopped.map((row: { call: string }) => row.call)], [2, 0, ["Bash rm -r src"]]);
});

Deno.test("blank lines are no damage, and a last line needs no newline", async () => {
  await using ground = await playground("repo");
  ground.write({
    "~/.claude/projects/p/s.jsonl": `\uFEFF${line(ground.project, "ls")}\n\r\n${line(ground.project, "pwd").trim()}`,
  });
  const { calls, skipped } = await audit(ground);
  assert.deepEqual([calls, skipped], [2, 0]);
});
