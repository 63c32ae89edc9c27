import assert from "node:assert/strict";
import { cleanEnv } from "../../../lab/sandbox/folders.ts";
import { runProcess } from "../../adapters/process.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { installInPlace, playInClient, setup } from "../../../testing/install.ts";
import { BINARY, playground } from "../../../testing/playground.ts";

const bash = (command) => ({ tool_use: { name: "Bash", input: { command } } });
/** The guard holds this back, since no commit has the file. Let through, it deletes only that file. */
const GUARDED = bash("rm notes.txt");
const started = (run) => run.lines.find(({ subtype }) => subtype === "init");
const times = (text, part) => text.split(part).length - 1;

async function prepared() {
  const ground = await playground("repo");
  ground.write({ "notes.txt": "unsaved\n" });
  return ground;
}

Deno.test("after --apply a guard stops a call and the plugin's parts are there, and after --undo neither", async () => {
  await using ground = await prepared();
  await ground.sh(`mkdir ~/Downloads; cp ${BINARY} ~/Downloads; export CLAUDETTO_DATA="$HOME/it's mine"
    ~/Downloads/claudetto setup --apply; rm -r ~/Downloads`);
  const env = { CLAUDETTO_DATA: `${ground.home}/it's mine` };
  const on = await playInClient(ground, { env, allow: ["Bash"], turns: [GUARDED, bash("claudetto --version")] });
  assert.deepEqual(on.calls.map(({ deniedByHook }) => deniedByHook), [true, false]);
  assert.match(on.calls[1].result, /^claudetto \d/);
  assert.deepEqual(on.hooks.filter(({ outcome }) => outcome === "error"), []);
  assert.ok(
    started(on).slash_commands.includes("claudetto:setup") && started(on).agents.includes("claudetto:reviewer"),
  );
  assert.ok(ground.world.files.stat(`${env.CLAUDETTO_DATA}/sessions/${on.sessionId}/mod.json`), "the mod ran");

  await ground.run(["setup", "--undo"], { env });
  const off = await playInClient(ground, { env, allow: ["Bash"], turns: [GUARDED] });
  assert.deepEqual([off.calls[0].denied, off.hooks.length], [false, 0]);
  assert.equal(ground.world.files.stat(`${ground.project}/notes.txt`), null);
  assert.deepEqual(started(off).slash_commands.filter((name) => name.includes("claudetto")), []);
});

Deno.test("the permission rules hold without hooks, and spare .env.example, a listing and a new .env", async () => {
  await using ground = await prepared();
  await installInPlace(ground, "--scope", "local");
  ground.write({ ".env": "A=1\n", "app/.env.local": "A=1\n", ".env.example": "A=\n", "~/.ssh/id_rsa": "made up\n" });
  const paths = ["$CWD/.env", "$CWD/app/.env.local", `${ground.home}/.ssh/id_rsa`, "$CWD/.env.example"];
  const turns = paths.map((file_path) => ({ tool_use: { name: "Read", input: { file_path } } }));
  const write = { tool_use: { name: "Write", input: { file_path: "$CWD/app/.env", content: "A=\n" } } };
  const run = await playInClient(ground, {
    settings: { disableAllHooks: true },
    allow: ["Read", "Write", "Bash"],
    turns: [...turns, bash("ls -l .env"), write],
  });
  assert.deepEqual(run.calls.map(({ isError }) => isError), [true, true, true, false, false, false]);
});

Deno.test("with resident hooks no guarded call slips past a killed server, and the next one works", async () => {
  await using ground = await prepared();
  // The server notes its id, so that the session can end exactly that process.
  ground.write({ "~/claudetto": `#!/bin/sh\n[ "$1" = serve ] && echo $$ >> ~/servers\nexec ${BINARY} "$@"\n` });
  await ground.sh("chmod +x ~/claudetto");
  await setup(ground, "--apply", "--resident", "--binary", `${ground.home}/claudetto`);
  const kill = bash("kill -9 $(tail -n 1 ~/servers)");
  const run = await playInClient(ground, {
    allow: ["Bash"],
    turns: [GUARDED, kill, GUARDED, GUARDED, bash("echo fine")],
  });
  assert.deepEqual(run.calls.map(({ denied }) => denied), [true, false, true, true, false]);
  assert.match(run.calls[3].result, /claudetto files\/delete/);
  assert.equal(run.calls[4].result, "fine");
  assert.equal(ground.read("~/servers").trim().split("\n").length, 2);

  const strict = await playInClient(ground, { allow: ["Bash"], args: ["--strict-mcp-config"], turns: [GUARDED] });
  assert.equal(ground.read("notes.txt"), "unsaved\n");
  if (Deno.build.os === "linux") {
    assert.match(strict.hooks.map(({ stdout }) => stdout).join(), /drops the resident server/);
  }

  await setup(ground, "--undo");
  assert.equal((await playInClient(ground, { allow: ["Bash"], turns: [GUARDED] })).calls[0].denied, false);
});

Deno.test("the whole plugin validates, installs and guards, and beside two more installs each event is handled once", async () => {
  await using ground = await prepared();
  const folders = { home: ground.home, project: ground.project, config: `${ground.home}/.claude` };
  const claude = async (...args) => {
    const env = { ...cleanEnv(folders), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
    const launch = { program: await claudeCode(), args: ["plugin", ...args], cwd: ground.project, env };
    const exit = await runProcess({ ...launch, stdin: "", timeoutMs: 120_000 });
    assert.equal(exit.code, 0, exit.stdout + exit.stderr);
  };
  await setup(ground, "--plugin", `${ground.home}/made`);
  await ground.sh("mv ~/made ~/moved");
  await claude("validate", `${ground.home}/moved`);
  await claude("marketplace", "add", `${ground.home}/moved`);
  await claude("install", "claudetto@claudetto");
  const scenario = { allow: ["Bash"], turns: [GUARDED, bash("claudetto --version")] };
  const alone = await playInClient(ground, scenario);
  assert.deepEqual(alone.calls.map(({ denied, isError }) => [denied, isError]), [[true, true], [false, false]]);
  assert.ok(ground.world.files.stat(`${ground.data}/sessions/${alone.sessionId}/mod.json`), "the mod ran");
  await setup(ground, "--plugin", `${ground.home}/moved`, "--check");

  await installInPlace(ground, "--resident");
  await installInPlace(ground, "--scope", "local");
  const thrice = await playInClient(ground, scenario);
  assert.deepEqual(thrice.calls.map(({ denied }) => denied), [true, false]);
  assert.equal(times(thrice.requests[0].text, "Git state, just read"), 1);
  assert.equal(thrice.hooks.filter(({ event, stdout }) => event === "UserPromptSubmit" && stdout).length, 1);
});
