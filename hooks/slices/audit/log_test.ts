import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { STATE, stateText, TWO_OPEN } from "../../../testing/workflow.ts";
import { openScope } from "../../kernel/config/load.ts";
import { setPause } from "../../kernel/pause.ts";
import { redact } from "../../kernel/redact.ts";
import { SLICES } from "../list.ts";
import { shortened } from "./entry.ts";

const listed = async (ground, ...args) => JSON.parse((await ground.run(["log", "--json", ...args])).stdout);

Deno.test("the log holds commands and every guard's decisions, and filters them", async () => {
  await using ground = await playground("repo");
  assert.equal((await ground.run(["log"])).stdout, "No entries.\n");
  ground.write({ [STATE]: stateText(TWO_OPEN), "CHANGELOG.md": "## [Unreleased]\n" });
  await ground.bash("ls \x1b[2J\n  -l", { cwd: ground.home, session_id: "elsewhere" });
  await ground.bash("git push");
  const tool_input = { file_path: `${ground.project}/CHANGELOG.md`, content: "## [Unreleased]\n\n- Private words.\n" };
  await ground.hook("PreToolUse", { tool_name: "Write", tool_input });
  await ground.hook("PreToolUse", { tool_name: "Read", tool_input });
  await ground.hook("ConfigChange", { source: "user_settings", file_path: "/etc/settings.json" });
  await setPause(await openScope(ground.world, SLICES, ground.project), 600_000);
  await ground.bash("git commit -m x");

  assert.equal(
    (await ground.run(["log"])).stdout.replace(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d {2}/gm, ""),
    `pass    Bash          ls \ufffd[2J -l
deny    Bash          git push  (workflow/ship-gate)
ask     Write         CHANGELOG.md  (repostate/unreleased)
pass    ConfigChange  user_settings /etc/settings.json
waived  Bash          git commit -m x  (workflow/ship-gate)
`,
  );
  for (
    const [args, outcomes] of [
      [["--decisions"], "deny ask waived"],
      [["--outcome", "Deny,ask"], "deny ask"],
      [["--rule", "workflow"], "deny waived"],
      [["--rule", "repostate/unreleased", "--rule", "work"], "ask"],
      [["--tool", "write"], "ask"],
      [["--session", "else"], "pass"],
      [["--here", "--tool", "Bash"], "deny waived"],
      [["GIT", "push"], "deny"],
      [["-n", "2"], "pass waived"],
      [["--since", "1h", "-d"], "deny ask waived"],
      [["--until", "2020-01-01"], ""],
    ]
  ) assert.equal((await listed(ground, ...args)).map(({ outcome }) => outcome).join(" "), outcomes, args.join(" "));
  assert.match(
    (await ground.run(["log", "-v", "push"])).stdout,
    /session test\n {4}git push\n {4}`git push` must wait/,
  );
  assert.doesNotMatch(ground.read(`${ground.data}/audit/log.jsonl`), /Private words/);
});

Deno.test("secrets never reach the log, which only its owner can read", async () => {
  await using ground = await playground("repo");
  const secret = "Zq81mVx7Lw03Tb52Kd9e";
  await ground.bash([
    `export DB_PASSWORD=${secret}`,
    `deploy --api-key ${secret} --token=${secret}`,
    `echo "Authorization: Bearer ${secret}" postgres://app:${secret}@db/app`,
    `echo sk-${secret} ghp_${secret} github_pat_${secret} xoxb-${secret} eyJhbGciOi.${secret}.${secret}`,
    `echo '-----BEGIN RSA PRIVATE KEY-----\n${secret}\n-----END RSA PRIVATE KEY-----'`,
  ].join("\n"));
  const path = `${ground.data}/audit/log.jsonl`;
  assert.equal(ground.read(path).split("REDACTED").length - 1, 11);
  assert.deepEqual([ground.read(path).includes(secret), Deno.statSync(path).mode & 0o777], [false, 0o600]);
});

Deno.test("cutting a long command never lays a part of a secret bare", async () => {
  const command = "git clone https://dev:hunter2hunter2@example.com/r && echo ghp_hunter2hunter2hunter2 done";
  await fc.assert(fc.property(fc.nat(command.length), (max) => !redact(shortened(command, max)).includes("hun")), {
    seed: 4,
  });
});

Deno.test("parallel calls lose no line across rotations, and torn lines are passed over", async () => {
  await using ground = await playground();
  ground.write({
    "~/.claude/claudetto.jsonc": { audit: { rotateKb: 1, keep: 20 } },
    ".claude/claudetto.jsonc": { slices: { audit: "off" }, audit: { keep: 1 } },
    [`${ground.data}/audit/log.jsonl`]:
      '{"v":1,"outcome":"pass"}\n{"v":1,"time":"soon","session":"","cwd":"","outcome":"pass"}\n{"v":1,"ti',
  });
  const commands = Array.from({ length: 12 }, (_, i) => `echo ${i + 10} ${"x".repeat(200)}`);
  await Promise.all(commands.map((command) => ground.bash(command)));
  assert.deepEqual((await listed(ground, "-n", "0")).map(({ command }) => command).sort(), commands);
  assert.ok(ground.world.store.list("audit").length > 1);
});

Deno.test("a log that cannot be written changes no verdict", async () => {
  await using ground = await playground("repo");
  ground.write({ [STATE]: stateText(TWO_OPEN), [`${ground.data}/audit`]: "a file in the folder's place" });
  assert.equal((await ground.bash("ls")).answer, null);
  assert.equal((await ground.bash("git push")).decision, "deny");
});

Deno.test("a bad filter is a usage error", async () => {
  await using ground = await playground();
  for (const args of [["--since", "yesterday"], ["--until", "2026-02-30"], ["--outcome", "denied"], ["--limit", "x"]]) {
    const ran = await ground.run(["log", ...args]);
    assert.deepEqual([ran.code, ran.stderr.startsWith(`Cannot use ${args[0]}`)], [1, true]);
  }
});
