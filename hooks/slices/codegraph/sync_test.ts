import assert from "node:assert/strict";
import { npmTool } from "../../../scripts/tools.ts";
import { playground } from "../../../testing/playground.ts";
import codeGraphPort from "../../adapters/codegraph.ts";
import { hostWith } from "../../adapters/host.ts";

const ON = { "~/.claude/claudetto.jsonc": { slices: { codegraph: "on" } } };

Deno.test("the real graph follows a session's start, an edit and a checkout", async () => {
  await using ground = await playground("repo");
  const env = { PATH: `${await npmTool("@colbymchenry/codegraph@1.6.1")}/node_modules/.bin:${ground.env.PATH}` };
  const codegraph = (args) => ground.sh(`PATH='${env.PATH}' CODEGRAPH_TELEMETRY=0 DO_NOT_TRACK=1 codegraph ${args}`);
  const define = (name) => ground.write({ [`src/${name}.ts`]: `export function ${name}() {}\n` });
  ground.write(ON);
  await codegraph("init -y");

  define("atStart");
  const { context, notice } = await ground.hook("SessionStart", { source: "startup" }, { env });
  assert.match(context, /codegraph impact <symbol> -d 5/);
  assert.doesNotMatch(notice ?? "", /graph/);
  assert.match(await codegraph("impact atStart -d 5"), /src\/atStart\.ts/);

  define("edited");
  const edit = { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: "src/edited.ts" } };
  await ground.run(["post-tool-use", "--background"], { env, stdin: JSON.stringify(edit) });
  define("pulled");
  const ran = (command) => ground.hook("PostToolUse", { tool_name: "Bash", tool_input: { command } }, { env });
  await ran("git status");
  assert.deepEqual((await codegraph("files")).match(/(edited|pulled)\.ts/g), ["edited.ts"]);
  await ran("cd src && git checkout main");
  assert.match(await codegraph("files"), /pulled\.ts/);
});

Deno.test("without its program, the user gets the install command and the model no advice", async () => {
  await using ground = await playground();
  ground.write({ ...ON, ".codegraph/codegraph.db": "" });
  const { context, notice } = await ground.hook("SessionStart", { source: "startup" }, { env: { PATH: "" } });
  assert.doesNotMatch(context ?? "", /codegraph/);
  assert.match(notice, /npm install -g @colbymchenry\/codegraph@1\.6\.1/);
});

/** A stand-in that can be held up, which the real program cannot. */
async function portRunning(ground, script) {
  ground.write({ "~/bin/codegraph": `#!/bin/sh\n${script}\n` });
  await ground.sh("chmod +x ~/bin/codegraph");
  return codeGraphPort(hostWith({ ...ground.env, PATH: `${ground.home}/bin:${ground.env.PATH}` }));
}

Deno.test("syncs do not overlap, and a burst of edits gets one more after the running one", async () => {
  await using ground = await playground();
  const port = await portRunning(ground, "echo in >> log; sleep 0.1; echo out >> log");
  const synced = ["queue", "queue", "queue", "leave", "wait"].map((busy) => port.sync(ground.project, 30_000, busy));
  const outcomes = (await Promise.all(synced)).map(({ outcome }) => outcome);
  assert.deepEqual(outcomes, ["synced", "synced", "left", "left", "synced"]);
  assert.equal(ground.read("log"), "in\nout\n".repeat(3));
});

Deno.test("a late sync ends with its children and frees the lock, and a stale lock is taken over", async () => {
  await using ground = await playground();
  const port = await portRunning(ground, "[ -e child ] && exit; sleep 60 & echo $! > child; wait");
  assert.deepEqual(await port.sync(ground.project, 1000, "leave"), { outcome: "late" });
  assert.match(await ground.sh("ps -o stat= -p $(cat child) || true"), /^(Z.*)?$/);
  const running = port.sync(ground.project, 30_000, "leave");
  const [{ name }] = Deno.readDirSync(`${ground.data}/locks`);
  assert.deepEqual(await running, { outcome: "synced" });

  const lock = `${ground.data}/locks/${name}`;
  for (const [age, outcome] of [[30, "left"], [65, "synced"]]) {
    Deno.writeTextFileSync(lock, "");
    Deno.utimeSync(lock, new Date(), new Date(Date.now() - age * 1000));
    assert.deepEqual(await port.sync(ground.project, 30_000, "leave"), { outcome });
  }
});
