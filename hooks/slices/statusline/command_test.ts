import assert from "node:assert/strict";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { playground } from "../../../testing/playground.ts";
import { usageSample } from "./api.ts";
import { fit, GAP } from "./fit.ts";
import { saveUsage } from "./status.ts";
import { memoryStore } from "../../kernel/memory_store.ts";

const inMinutes = (minutes) => Math.floor(Date.now() / 1000) + minutes * 60;

function statusIn(ground, more = {}) {
  return {
    session_id: "test",
    workspace: { current_dir: ground.project, project_dir: ground.project },
    model: { id: "claude-opus-5-5[1m]", display_name: "Opus" },
    effort: { level: "high" },
    thinking: { enabled: true },
    cost: { total_cost_usd: 1.234, total_lines_added: 12, total_lines_removed: 3 },
    context_window: {
      context_window_size: 1_000_000,
      current_usage: { input_tokens: 400, cache_creation_input_tokens: 25_000, cache_read_input_tokens: 200_000 },
      used_percentage: 75,
    },
    rate_limits: {
      five_hour: { used_percentage: 74.4, resets_at: inMinutes(135) },
      seven_day: { used_percentage: 90, resets_at: inMinutes(3030) },
      spend_limit: { used_percentage: 104, resets_at: inMinutes(-5) },
    },
    ...more,
  };
}

function draw(ground, status, env = {}, ...args) {
  const stdin = typeof status === "string" ? status : JSON.stringify(status);
  return ground.run(["statusline", ...args], { stdin, env: { NO_COLOR: "1", ...env } });
}

Deno.test("every segment is drawn, and the usage is saved", async () => {
  await using ground = await playground("repo");
  await ground.sh(`git checkout -qb old; git commit -q --allow-empty -m a; git checkout -q main; git branch -qu old
    git commit -q --allow-empty -m b; git commit -q --allow-empty -m c; echo x >> README.md; mkdir new; touch new/{a,b} c`);
  ground.world.store.put("sessions/test/marks/served", "Served by Haiku 4.5, not Opus 5.5. Check its work.");
  const env = { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "300000" };
  assert.deepEqual((await draw(ground, statusIn(ground), env)).stdout.split("\n"), [
    "project  main *3 ↑2 ↓1",
    "Opus 5.5 high ✻  225k/300k 75%  $1.23  +12 -3",
    "5h 74% ↻2h15m  7d 90% ↻2d2h  spend 104%  ⚠ Served by Haiku 4.5, not Opus 5.5",
    "",
  ]);
  assert.equal(usageSample(ground.world.store).limits.five_hour.used_percentage, 74.4);

  const { stdout } = await draw(ground, statusIn(ground), { NO_COLOR: undefined });
  for (const part of ["\x1b[33m225k/1M 75%", "\n5h 74%", "\x1b[31m7d 90%"]) assert.ok(stdout.includes(part), part);
  assert.equal(
    (await draw(ground, statusIn(ground), { COLUMNS: "18" })).stdout,
    "project\nOpus 5.5 high…\n5h 74% ↻2h15m\n",
  );
});

Deno.test("the config chooses and orders the segments", async () => {
  await using ground = await playground();
  ground.write({
    "~/.claude/claudetto.jsonc": {
      statusline: { rows: [["Cost", "git", "folder", "lines"], ["nope"]], hide: ["lines"] },
    },
  });
  const { stdout, stderr } = await draw(ground, statusIn(ground));
  assert.equal(stdout, "$1.23  project\n");
  assert.match(stderr, /no segment "nope"\. It has folder, git/);
});

Deno.test("git runs once while its answer is fresh, and a slow one leaves the branch", async () => {
  await using ground = await playground("repo");
  ground.write({ "~/bin/git": "#!/bin/sh\necho ran >> ~/log\nexec sleep 20\n" });
  await ground.sh("chmod +x ~/bin/git");
  const env = { PATH: `${ground.home}/bin:${ground.env.PATH}` };
  for (const _ of [1, 2]) assert.match((await draw(ground, statusIn(ground), env)).stdout, /^project {2}main\n/);
  assert.equal(ground.read("~/log"), "ran\n");
});

Deno.test("bad input prints nothing, odd fields are left out, and names stay text", async () => {
  await using ground = await playground();
  ground.write({ "~/.claude/claudetto": "not a folder" });
  for (const input of ["", "{", "[]", "null", "{}", `{"a":"${"x".repeat(2_000_000)}"}`]) {
    assert.deepEqual(await draw(ground, input), { code: 0, stdout: "", stderr: "" });
  }
  const odd = {
    cwd: "/a/b\x1b[2J\nc",
    model: 7,
    cost: { total_cost_usd: "9" },
    rate_limits: { five_hour: { used_percentage: 5 } },
  };
  assert.deepEqual(await draw(ground, odd), { code: 0, stdout: "b\ufffd[2J c\n5h 5%\n", stderr: "" });
});

Deno.test("a subagent's row has its type, and its description where 8 columns are free", async () => {
  await using ground = await playground();
  const task = (id, agentType, status = "running") => ({
    id,
    type: "local_agent",
    agentType,
    status,
    description: "探す greetings",
  });
  const many = Array.from({ length: 30 }, (_, i) => task(`n${i}`, "Plan"));
  const tasks = [task("a", "Explore"), task("b", "reviewer"), task("c", "Plan", "completed"), {
    id: "d",
    status: "running",
  }, ...many];
  const rows = (await draw(ground, { columns: 17, tasks }, {}, "--subagent")).stdout.trim().split("\n").map((row) =>
    JSON.parse(row)
  );
  assert.deepEqual(rows.slice(0, 2), [{ id: "a", content: "Explore  探す gr…" }, { id: "b", content: "reviewer" }]);
  assert.deepEqual([rows[2].id, rows.length], ["n0", 20]);
});

Deno.test("a row never passes its width, and loses nothing that fits", async () => {
  const unit = fc.constantFrom("a", " ", "漢", "👩‍👩‍👧", "e\u0301", "↑", "…", "🇯🇵", "⏱", "✻", "⚠", "⚠️", "❤️", "ｗ");
  const pieces = fc.array(fc.string({ unit, minLength: 1 }).map((text) => ({ text })), { minLength: 1, maxLength: 4 });
  const width = (row) => stringWidth(row.map(({ text }) => text).join(GAP));
  await fc.assert(
    fc.property(pieces, fc.integer({ min: -3, max: 60 }), (row, columns) => {
      const fitted = fit(row, columns);
      assert.ok(width(fitted) <= Math.max(columns, 0));
      if (fitted.length < row.length) assert.ok(width(row.slice(0, fitted.length + 1)) > columns);
      if (width(row.slice(0, 1)) <= columns) assert.deepEqual(fitted, row.slice(0, fitted.length));
      else if (columns > 0) assert.ok(width(fitted) >= columns - 1 && fitted[0].text.endsWith("…"));
    }),
    { seed: 4, numRuns: 500 },
  );
});

Deno.test("the usage is saved again when it changes or is 5 minutes old", () => {
  const store = memoryStore();
  const savedAt = (used_percentage, now) => {
    saveUsage(store, { rate_limits: { five_hour: { used_percentage } } }, now);
    return usageSample(store).at;
  };
  assert.deepEqual([savedAt(1, 10), savedAt(1, 20), savedAt(2, 30), savedAt(2, 300_029), savedAt(2, 300_030)], [
    10,
    10,
    30,
    30,
    300_030,
  ]);
});
