/** When the machine fails, nothing is lost and no guard is silently off. */
import assert from "node:assert/strict";
import { storePort } from "../hooks/adapters/store.ts";
import { ROOT } from "../scripts/repo.ts";
import { BINARY, playground } from "../testing/playground.ts";

const RESET = { tool_name: "Bash", tool_input: { command: "git reset --hard" } };

async function withUnsavedWork() {
  const ground = await playground("repo");
  ground.write({ "src/app.ts": "// unsaved\n" });
  return ground;
}

/** Kills a process that is writing, and gives the number of writes that it had finished. */
async function killedWriter(root, kind, afterMs) {
  const args = ["run", "-A", `${ROOT}/fixtures/workers/writer.ts`, root, kind];
  const child = new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stdout: "piped" }).spawn();
  let printed = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (printed === "") setTimeout(() => child.kill("SIGKILL"), afterMs);
    printed += text;
  }
  await child.status;
  return printed.trim().split("\n").length;
}

Deno.test("a kill in the middle of an append or a rotation loses no finished record", async () => {
  for (const afterMs of [3, 17, 40]) {
    await using ground = await playground();
    const finished = await killedWriter(ground.root, "append", afterMs);
    const store = storePort(`${ground.root}/data`);
    store.append("logs/log", { n: "next" });
    const found = store.list("logs").flatMap((log) => store.records(`logs/${log}`).records.map(({ n }) => n));
    for (const n of ["next", ...Array.from({ length: finished }, (_, i) => i + 1)]) assert.ok(found.includes(n), n);
  }
});

Deno.test("a kill in the middle of replacing a value or a file leaves a whole one", async () => {
  for (const afterMs of [3, 17, 40]) {
    await using ground = await playground();
    const [puts, files] = await Promise.all(["put", "file"].map((kind) => killedWriter(ground.root, kind, afterMs)));
    assert.ok(storePort(`${ground.root}/data`).get("value").n >= puts);
    assert.ok(JSON.parse(ground.read(`${ground.root}/file.json`)).n >= files);
  }
});

// Root may write anywhere, unless it gives that up.
const AS_USER = Deno.uid() === 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search" : "";
const UNWRITABLE = {
  "full": "trap '' XFSZ; ulimit -f 0;",
  "read-only": `chmod -R a-w ~/.claude; trap 'chmod -R u+w ~/.claude' EXIT; ${AS_USER}`,
};

for (const [fault, prefix] of Object.entries(UNWRITABLE)) {
  Deno.test(`with a ${fault} data folder, guards answer, the user is told and the log stays whole`, async () => {
    await using ground = await withUnsavedWork();
    await ground.bash("echo before");
    const answer = async (subcommand, payload) => {
      ground.write({ "~/payload.json": { session_id: "test", cwd: ground.project, ...payload } });
      return JSON.parse(await ground.sh(`${prefix} '${BINARY}' ${subcommand} < ~/payload.json`));
    };
    assert.match((await answer("pre-tool-use", RESET)).hookSpecificOutput.permissionDecisionReason, /src\/app\.ts/);
    assert.match((await answer("session-start", { source: "startup" })).systemMessage, /Cannot write to /);
    await ground.bash("echo after");
    assert.match((await ground.run(["log"])).stdout, /echo before[^]*echo after/);
  });
}

Deno.test("fifty hooks at once each answer, and each is logged", async () => {
  await using ground = await withUnsavedWork();
  const calls = Array.from({ length: 50 }, (_, i) => `echo call-${i}-${i % 10 === 0 ? " && rm src/app.ts" : ""}`);
  const answers = await Promise.all(calls.map((command, i) => ground.bash(command, { tool_use_id: `t${i}` })));
  assert.deepEqual(answers.map(({ decision }) => decision), calls.map((_, i) => i % 10 === 0 ? "ask" : undefined));
  const { stdout } = await ground.run(["log", "--json", "--limit", "100"]);
  assert.equal(new Set(stdout.match(/call-\d+-/g)).size, 50);
});

Deno.test("without git, or with one that hangs, a guard asks and a session starts", async () => {
  await using ground = await withUnsavedWork();
  await ground.sh(`mkdir ~/none ~/slow; printf '#!/bin/sh\\nexec /bin/sleep 100\\n' >~/slow/git; chmod +x ~/slow/git`);
  await Promise.all(["none", "slow"].flatMap((folder) => {
    const options = { env: { PATH: `${ground.home}/${folder}` }, timeoutMs: 25_000 };
    return [
      ground.hook("PreToolUse", RESET, options).then(({ decision, reason }) => {
        assert.equal(decision, "ask", folder);
        assert.match(reason, /git/);
      }),
      ground.hook("SessionStart", { source: "startup" }, options).then(({ code, context }) => {
        assert.deepEqual([code, /Git state/.test(context)], [0, false], folder);
      }),
    ];
  }));
});

Deno.test("a locked index changes no answer, and stays locked", async () => {
  await using ground = await withUnsavedWork();
  ground.write({ ".git/index.lock": "held" });
  assert.match((await ground.hook("PreToolUse", RESET)).reason, /src\/app\.ts/);
  assert.equal(ground.read(".git/index.lock"), "held");
});

const SHAPES = {
  shallow: ["git commit -q --allow-empty -m two; git clone -q --depth 1 file://$PWD ../it", /branch `main`/],
  detached: ["git clone -q . ../it; git -C ../it checkout -q --detach", /detached/i],
  unborn: ["git init -q ../it; cp -r src ../it; git -C ../it add -A", /no commit/i],
  worktree: ["git worktree add -q -b side ../it", /branch `side`/],
  submodule: [
    "git init -q ../top; git -C ../top -c protocol.file.allow=always submodule add -q $PWD it; ln -s top/it ../it",
    /branch `main`/,
  ],
};

for (const [shape, [make, stated]] of Object.entries(SHAPES)) {
  Deno.test(`a repository that is ${shape} gets its facts and its guards`, async () => {
    await using ground = await playground("repo");
    const cwd = await ground.sh(`${make}; cd -P ../it; pwd`);
    const send = (event, fields) => ground.hook(event, { cwd, ...fields }, { env: { CLAUDE_PROJECT_DIR: cwd } });
    const started = await send("SessionStart", { source: "startup" });
    assert.match(started.context, stated);
    assert.doesNotMatch(started.notice ?? "", /skipped|cannot/i);
    if (shape !== "unborn") assert.equal((await send("PreToolUse", RESET)).stdout, "");
    ground.write({ [`${cwd}/src/app.ts`]: "// unsaved\n" });
    assert.match((await send("PreToolUse", RESET)).reason, /src\/app\.ts/);
    assert.equal((await send("Stop", { last_assistant_message: "Done." })).stdout, "");
  });
}

Deno.test("a bare repository starts a session, and its history is guarded", async () => {
  await using ground = await playground("repo");
  const cwd = await ground.sh("git clone -q --bare . ../it.git; cd ../it.git; git remote remove origin; pwd");
  const send = (event, fields) => ground.hook(event, { cwd, ...fields }, { env: { CLAUDE_PROJECT_DIR: cwd } });
  assert.doesNotMatch((await send("SessionStart", { source: "startup" })).stdout, /skipped|cannot/i);
  const bash = async (command) => (await send("PreToolUse", { tool_name: "Bash", tool_input: { command } })).decision;
  assert.equal(await bash("git log"), undefined);
  assert.equal(await bash("rm -rf objects"), "ask");
  assert.equal(await bash("git branch -D main"), "ask");
});
