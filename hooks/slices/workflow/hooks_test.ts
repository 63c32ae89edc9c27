import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";
import { ALL_TICKED, STATE, stateText, TWO_OPEN } from "../../../testing/workflow.ts";
import { phaseSegment } from "./segment.ts";
import { openScope } from "../../kernel/config/load.ts";
import { SLICES } from "../list.ts";

/** Runs a script as a Bash call of the session. */
async function call(ground, script, session_id = "test") {
  const started = Date.now();
  await ground.sh(script);
  const fields = { session_id, tool_name: "Bash", tool_input: { command: script }, duration_ms: Date.now() - started };
  await ground.hook("PostToolUse", fields);
}

const FOUR = "for name in a b c d; do echo >>src/$name.ts; done";

Deno.test("the changelog gate knows the files that the session's shell calls changed", async () => {
  await using ground = await playground("changelog");
  const stop = async (session_id) => (await ground.hook("Stop", { session_id })).reason;
  await ground.sh(`${FOUR}; git commit -qam Four --date 2026-01-05T09:30:00Z`);
  await ground.hook("SessionStart", { source: "startup", session_id: "reader" });
  await call(ground, "ls", "reader");
  assert.equal(await stop("reader"), undefined);
  await call(ground, "git checkout -q main; git checkout -q feature", "reader");
  assert.equal(await stop("reader"), undefined, "a checkout is no change");

  await call(ground, "echo >>src/a.ts; GIT_COMMITTER_DATE=$(date -R) git commit -qam Again", "writer");
  assert.match(await stop("writer"), /^4 files have changed/);
  await call(ground, "git checkout -qb next; git mv src/e.ts src/f.ts; rm README.md", "remover");
  assert.match(await stop("remover"), /^6 files have changed/);
});

Deno.test("the changelog gate and ETA block one stop together, and the next goes through", async () => {
  await using ground = await playground("changelog");
  await ground.hook("UserPromptSubmit", { prompt: "Fix the failing test in src/a.ts" });
  for (let i = 0; i < 6; i++) {
    const failure = {
      tool_name: "Bash",
      tool_input: { command: "npm test" },
      error: "Exit code 1\nTypeError: x is undefined",
    };
    await ground.hook("PostToolUseFailure", { ...failure, duration_ms: 1 });
  }
  await call(ground, FOUR);
  const { reason } = await ground.hook("Stop", { last_assistant_message: "Still failing." });
  assert.match(reason, /claudetto workflow\/changelog[^]*claudetto eta\//);
  assert.equal((await ground.hook("Stop", { stop_hook_active: true })).decision, undefined);
});

Deno.test("the drift check fetches the default branch alone, and gives up on a silent server", async () => {
  await using ground = await playground("origin");
  await ground.sh(
    "cd ~/teammate; git commit -q --allow-empty -m One; git tag v9; git push -q origin main main:other v9",
  );
  assert.match((await ground.hook("SessionStart", { source: "startup" })).context, /`main` is 1 commit behind/);
  const refs = await ground.sh("git for-each-ref --format='%(refname)'");
  assert.equal(refs, "refs/heads/main\nrefs/remotes/origin/HEAD\nrefs/remotes/origin/main");

  using silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  await ground.sh(`git remote set-url origin http://127.0.0.1:${silent.addr.port}/r`);
  ground.write({ "~/.claude/claudetto.jsonc": { workflow: { fetchSeconds: 0.3 } } });
  const { context, notice } = await ground.hook("SessionStart", { source: "resume" });
  assert.deepEqual([/Git state/.test(context), /behind/.test(context)], [true, false]);
  assert.doesNotMatch(notice ?? "", /skipped/);
});

Deno.test("without git, the gate holds and the rest is silent", async () => {
  await using ground = await playground("changelog");
  ground.write({ [STATE]: stateText(TWO_OPEN) });
  await call(ground, FOUR);
  const options = { env: { PATH: "" } };
  const push = { tool_name: "Bash", tool_input: { command: "git push" } };
  assert.equal((await ground.hook("PreToolUse", push, options)).decision, "deny");
  assert.deepEqual(Object.keys((await ground.hook("Stop", {}, options)).answer), ["systemMessage"]);
  assert.match((await ground.hook("SessionStart", { source: "startup" }, options)).context, /^Workflow: /m);
});

Deno.test("after a compaction, a long Now crowds out neither the gates nor the blockers", async () => {
  await using ground = await playground();
  ground.write({
    [STATE]: `${stateText(TWO_OPEN).replace("Quoting cells.", "word ".repeat(3000))}\nNo sample file.\n`,
    "~/.claude/claudetto.jsonc": { slices: { eta: "off" }, rules: { "workflow/memory": "off" } },
  });
  const { context } = await ground.hook("SessionStart", { source: "compact" });
  assert.match(
    context,
    /^Workflow: .*\nOpen gates: Simplified.*Verified.*\nNow: word .*…\nBlockers: No sample file\.$/,
  );
  assert.ok(context.length > 1900 && context.length <= 2000);
});

Deno.test("init writes an inactive template once, and has git ignore it", async () => {
  await using ground = await playground("repo");
  ground.write({ ".gitignore": "dist/\r\nnode_modules" });
  const first = await ground.run(["workflow", "init"], { cwd: `${ground.project}/src` });
  assert.match(first.stdout, /^Wrote \.claude\/local\/state\.md\..*\nAdded \.claude\/local\/ to \.gitignore\.\n$/);
  assert.equal((await ground.bash("git commit -m x")).answer, null);
  ground.write({ [STATE]: ground.read(STATE).replace("none  |", "/fix |") });
  assert.equal((await ground.run(["workflow", "init"])).stdout, ".claude/local/state.md is there already.\n");
  assert.equal(ground.read(".gitignore"), "dist/\r\nnode_modules\r\n.claude/local/\r\n");
  assert.equal(await ground.sh("git status --porcelain"), "M .gitignore");

  const { gates, mayShip, command } = JSON.parse((await ground.run(["workflow", "status", "--json"])).stdout);
  assert.deepEqual([command, mayShip, gates.map(({ met }) => met)], ["/fix", false, [false, false, false, true]]);
});

Deno.test("init writes nothing through a project's links", async () => {
  await using ground = await playground("repo");
  await ground.sh("mkdir ~/outside; ln -s ~/outside .claude");
  assert.match((await ground.run(["workflow", "init"])).stderr, /a link leads it out/);
  assert.equal(await ground.sh("ls ~/outside"), "");
});

Deno.test("status shows the fields and each gate, and the status line the phase", async () => {
  await using ground = await playground("repo");
  const segment = async () =>
    phaseSegment({ ...await openScope(ground.world, SLICES, ground.project), cwd: ground.project });
  assert.equal(await segment(), undefined);
  ground.write({ [STATE]: stateText([...ALL_TICKED.slice(1), "[ ] Code review loop"]) });
  assert.equal(await segment(), "/new-feature · 5 - Quality");
  assert.equal(
    (await ground.run(["workflow", "status"])).stdout,
    `Command    /new-feature csv-export
Phase      5 - Quality
Next step  Run the review

open    Code review loop  is unticked on line 13: review the change until no serious finding is left, then tick it
met     Simplified
met     Verified
unused  E2E verified

Commits, pushes and pull requests must wait.
`,
  );
  ground.write({ [STATE]: "## Workflow\n\n- [x] Verified\n" });
  const broken = await ground.run(["workflow", "status"]);
  assert.deepEqual([broken.code, /state\.md, line 3/.test(broken.stderr)], [1, true]);
});

Deno.test("migrate copies once, and leaves the original alone", async () => {
  await using ground = await playground("repo");
  assert.match((await ground.run(["workflow", "migrate"])).stderr, /there is no CONTINUITY\.md/);
  const original = "## State\n\n### Done\n\n- One\n\n### Now\n\nTwo\n";
  ground.write({ "CONTINUITY.md": original });
  assert.match((await ground.run(["workflow", "migrate"])).stdout, /^Copied Done and Now from CONTINUITY\.md/);
  const migrated = ground.read(STATE);
  assert.match(migrated, /### Done\n\n- One\n\n### Now\n\nTwo\n\n### Next\n/);
  assert.match((await ground.run(["workflow", "migrate"])).stdout, /already/);
  assert.deepEqual([ground.read(STATE), ground.read("CONTINUITY.md")], [migrated, original]);
});
