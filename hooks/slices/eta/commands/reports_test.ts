import assert from "node:assert/strict";
import { madeTurns, report, seed, times } from "../../../../testing/eta.ts";
import { playground } from "../../../../testing/playground.ts";

const REPORTS = [
  [],
  ["history"],
  ["stats"],
  ["recap"],
  ["insights"],
  ["accuracy"],
  ["auto"],
  ["inspect"],
  ["eval"],
  ["export"],
  ["admin-export"],
  ["html"],
  ["contribute"],
];

Deno.test("every report works on no history, and keeps a prompt's text out of the terminal's control", async () => {
  await using ground = await playground();
  for (const turns of [[], madeTurns(times(25, () => ({ summary: "\x1b[2Jfix", model: "\x1b]0;x" })))]) {
    await seed(ground, turns);
    for (const args of REPORTS) {
      const { code, stdout, stderr } = await ground.run(["eta", ...args]);
      assert.deepEqual([code, stderr], [0, ""], args[0]);
      assert.ok(stdout.length > 20 && !stdout.includes("\x1b") && !/NaN|undefined/.test(stdout), stdout);
      await report(ground, ...args);
    }
  }
  assert.equal((await report(ground, "history")).length, 20);
});

Deno.test("stats sum a work item's turns, and leave out unfinished and doubtful work", async () => {
  await using ground = await playground();
  await seed(
    ground,
    madeTurns([
      { work_item: "w", seconds: 30, stop_reason: "interrupt", tool_calls: 2 },
      { work_item: "w", seconds: 70, prompt: "continue", tool_calls: 4, estimate: { p50: 20, p80: 50 } },
      { seconds: 200, estimate: { p50: 100, p80: 200 } },
      { seconds: 300 },
      { seconds: 5, stop_reason: "crashed", estimate: { p50: 100, p80: 200 } },
      { seconds: 9000, reliable: false },
      { seconds: 7, agent_type: "Explore", stop_reason: "subagent_stop" },
    ]),
  );
  assert.deepEqual((await report(ground, "stats")).map(Object.values), [["bugfix", 3, 200, 150, 250, "medium", 2]]);
  assert.deepEqual((await report(ground, "accuracy")).map(Object.values), [["other", 0, 1, 0, false], [
    "bugfix",
    1,
    0,
    1,
    false,
  ]]);
  const recap = await report(ground, "recap");
  assert.deepEqual([recap.today, recap.turns, recap.tool_calls], [false, 6, 6]);
  const admin = await report(ground, "admin-export");
  assert.deepEqual(Object.keys(admin), [
    "health",
    "eta_accuracy",
    "data_quality",
    "supabase",
    "predictor_eval",
    "insights",
    "subagents",
  ]);
  assert.deepEqual(admin.subagents.by_type, [{ agent_type: "Explore", count: 1, median_seconds: 7 }]);
  assert.deepEqual(admin.health.stop_reasons, { interrupt: 1, stop: 4, crashed: 1, subagent_stop: 1 });
});

Deno.test("an export holds no prompt, name or foreign model, and is the same each time", async () => {
  await using ground = await playground();
  ground.write({ "a.ts": "x".repeat(40_000), "b.png": "x".repeat(400_000), "node_modules/c.js": "x", ".cache/d": "x" });
  const folder = await seed(
    ground,
    madeTurns([{ model: "claude-opus-4-6" }, { model: "claude-acme-internal" }, { seconds: 0.4 }]),
  );
  const records = await report(ground, "export");
  assert.equal(
    Object.keys(records[0]).join(" "),
    "task_type duration_seconds tool_calls files_read files_edited files_created errors model " +
      "project_hash project_file_count project_loc_bucket plugin_version contributor_hash dedup_key source_turn_count record_unit",
  );
  assert.deepEqual(records.map(({ model }: { model: string }) => model), ["claude-opus-4-6", null]);
  assert.deepEqual([records[0].project_file_count, records[0].project_loc_bucket], [2, "small"]);
  assert.equal(
    records[0].dedup_key,
    await ground.sh(`printf %s ${records[0].contributor_hash}:turn-0 | shasum -a 256 | cut -c1-32`),
  );
  assert.doesNotMatch(JSON.stringify(records), new RegExp(`login|2026-|${folder.slice(-16)}`));
  assert.deepEqual(await report(ground, "export"), records);
  assert.deepEqual(
    JSON.parse(await ground.sh(`cat $(find ${ground.data} -name 'velocity-20??-??.json' -perm 600)`)),
    records,
  );
});

Deno.test("the page has four plots, and a name in it stays text", async () => {
  await using ground = await playground();
  await seed(
    ground,
    madeTurns(times(12, (i) => ({ model: i % 2 ? "<script>x</script>" : "b", seconds: 10 + i * 40 }))),
  );
  await report(ground, "html", "--out", "page.html");
  const page = ground.read("page.html");
  assert.equal(page.match(/<svg/g)?.length, 4);
  assert.match(page, /&#60;script&#62;/);
  assert.doesNotMatch(page, /<script|https?:|NaN|Infinity|login/);
});

Deno.test("eval predicts each turn from its project's earlier turns alone", async () => {
  await using ground = await playground();
  const line = (project: string, seconds: number) =>
    JSON.stringify({ project, session: "s", prompt: "fix it", seconds, tool_calls: 3 });
  const predictions = async (text: string) => {
    ground.write({ "turns.jsonl": text });
    const { stdout, stderr } = await ground.run(["eta", "eval", "--turns", "turns.jsonl", "--predictions"]);
    return stderr || stdout.trim().split("\n");
  };
  const lines = [line("a", 900), line("b", 5), line("a", 10)];
  const [first, other, second] = await predictions(lines.join("\n"));
  assert.match(first, /^\{"p50":[\d.]+,"p80":[\d.]+\}$/);
  assert.equal(other, first);
  assert.ok(JSON.parse(second).p50 > JSON.parse(first).p50);
  assert.deepEqual(await predictions(`\ufeff${lines[0]}\r\n\r\n${line("a", 5000)}\r\n`), [first, second]);
  assert.match(await predictions(`${lines[0]}\n{"prompt":"x"}`) as string, /^Cannot read turns.jsonl:2: /);

  ground.write({ "claims.jsonl": `{"text":"I'll need 2 hours."}\n{"text":"The TTL is 2 hours."}\n` });
  const { stdout } = await ground.run(["eta", "eval", "--claims", "claims.jsonl", "--predictions"]);
  assert.equal(stdout, '{"claim_seconds":7200}\n{"claim_seconds":null}\n');
});
