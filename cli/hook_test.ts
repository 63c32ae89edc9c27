import assert from "node:assert/strict";
import { EVENT_NAMES, subcommandOf } from "../hooks/kernel/events.ts";
import { playground } from "../testing/playground.ts";

const UNRELEASED = {
  tool_name: "Write",
  tool_input: { file_path: "CHANGELOG.md", content: "## Unreleased\n\n- New.\n" },
};

const BAD_INPUT = [
  ["", "it is empty"],
  ["{ not json", "it is not JSON"],
  ["[1]", "it is not a JSON object"],
  ["{}", "it has none of a hook payload's fields"],
  ['{"hook_event_name":"Setup"}', 'it is for "Setup"'],
  [`{"cwd":"${"x".repeat(32 * 2 ** 20)}"}`, "it is over 32 MiB"],
];

Deno.test("stdin that is no payload makes pre-tool-use ask, and other events exit 1 with one line", async () => {
  await using ground = await playground();
  for (const [stdin, cause] of BAD_INPUT) {
    const asked = await ground.hook("PreToolUse", {}, { stdin });
    assert.deepEqual([asked.code, asked.decision, asked.stderr], [0, "ask", ""]);
    assert.ok(asked.reason.includes(cause), asked.reason);
    const failed = await ground.run(["stop"], { stdin });
    assert.deepEqual([failed.code, failed.stdout], [1, ""]);
    assert.match(failed.stderr, new RegExp(`^claudetto: Cannot read the hook's input: ${cause}.*\n$`));
  }
});

Deno.test("a call whose command cannot be seen asks", async () => {
  await using ground = await playground();
  assert.match((await ground.bash(["rm"])).reason, /tool_input.command is not a string/);
});

Deno.test("unknown fields, tools and values are ignored by every event", async () => {
  await using ground = await playground();
  const odd = {
    tool_name: "Teleport",
    tool_input: { to: [1] },
    source: "moon",
    permission_mode: "zen",
    model: 5,
    new: {},
  };
  for (const event of EVENT_NAMES) {
    const { code, stderr, decision, notice } = await ground.hook(event, { ...odd, last_assistant_message: "Done." });
    assert.deepEqual([code, stderr, decision], [0, "", undefined], event);
    assert.doesNotMatch(notice ?? "", /skipped/, event);
  }
});

Deno.test("a broken config leaves the defaults, and the user is told where, once", async () => {
  await using ground = await playground("repo");
  ground.write({ ".claude/claudetto.jsonc": '{\n  "rules": { "repostate/unreleased": "deny" },\n  oops\n}' });
  const first = await ground.hook("PreToolUse", UNRELEASED);
  assert.equal(first.decision, "ask");
  assert.match(first.notice, /\.claude\/claudetto\.jsonc, line 3: invalid symbol/);
  assert.equal((await ground.hook("PreToolUse", UNRELEASED)).notice, undefined);
});

Deno.test("the user's config follows CLAUDE_CONFIG_DIR", async () => {
  await using ground = await playground("repo");
  ground.write({ "~/elsewhere/claudetto.jsonc": { rules: { "repostate/unreleased": "deny" } } });
  const env = { CLAUDE_CONFIG_DIR: `${ground.home}/elsewhere` };
  assert.equal((await ground.hook("PreToolUse", UNRELEASED, { env })).decision, "deny");
});

Deno.test("guards answer though the data folder cannot be written, and session start says so", async () => {
  await using ground = await playground("repo");
  const env = { CLAUDETTO_DATA: `${ground.project}/README.md/data` };
  const asked = await ground.hook("PreToolUse", { ...UNRELEASED, tool_use_id: "t1" }, { env });
  assert.deepEqual([asked.decision, asked.notice], ["ask", undefined]);
  assert.match(asked.reason, /has no git tag/);
  const started = await ground.hook("SessionStart", { source: "startup" }, { env });
  assert.match(started.notice, /Cannot write to .*README\.md\/data/);
  assert.match(started.context, /branch `main`/);
});

Deno.test("a harmless call starts no process", async () => {
  await using ground = await playground("repo");
  ground.write({ "~/bin/git": '#!/bin/sh\necho "$@" >>"$HOME/ran"\n' });
  await ground.sh("chmod +x ~/bin/git");
  const env = { PATH: `${ground.home}/bin` };
  const call = { tool_name: "Bash", tool_input: { command: "git status && npm test | tail -5" } };
  assert.equal((await ground.hook("PreToolUse", call, { env })).stdout, "");
  assert.equal(ground.world.files.stat(`${ground.home}/ran`), null);
  await ground.hook("SessionStart", {}, { env });
  assert.match(ground.read("~/ran"), /describe/);
});

Deno.test("a usage error exits 1, never 2, and suggests what was meant", async () => {
  await using ground = await playground();
  for (
    const [args, hint] of [[["pretooluse"], "`pre-tool-use`"], [["lab", "reply"], "`replay`"], [[
      "lab",
      "replay",
      "--jsn",
    ], "`--json`"]]
  ) {
    const { code, stdout, stderr } = await ground.run(args);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.ok(stderr.includes(`Did you mean ${hint}?`), stderr);
  }
});

Deno.test("every command has help", async () => {
  await using ground = await playground();
  const visit = async (path) => {
    const { code, stdout } = await ground.run([...path, "--help"]);
    assert.ok(code === 0 && stdout.includes(`Usage: ${["claudetto", ...path].join(" ")}`), path.join(" "));
    const listed = /^Commands:\n((?: {2}.*\n)+)/m.exec(stdout)?.[1] ?? "";
    for (const [, name] of listed.matchAll(/^ {2}(\S+)/gm)) await visit([...path, name]);
  };
  await visit([]);
  await visit([subcommandOf("PreToolUse")]);
});
