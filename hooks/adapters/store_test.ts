import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../testing/playground.ts";
import { storeKey, summarize } from "../kernel/store.ts";

const SUM = { log: "log", name: "sum", empty: () => 0, fold: (sum, { n }) => sum + n };

Deno.test("what is stored is private, versioned and redacted", async () => {
  await using ground = await playground();
  const { store } = ground.world;
  store.append("a/log", { command: "TOKEN=abc make" });
  store.put("a/value", { password: "abc" });
  assert.deepEqual([store.claim("a/once"), store.claim("a/once")], [true, false]);
  assert.equal(ground.read(`${ground.data}/a/log.jsonl`), '{"v":1,"command":"TOKEN=REDACTED make"}\n');
  assert.equal(ground.read(`${ground.data}/a/value.json`), '{"v":1,"value":{"password":"REDACTED"}}\n');
  assert.deepEqual(store.list("a"), ["log", "once", "value"]);
  const modes = ["", "/a", "/a/log.jsonl", "/a/value.json"].map((name) =>
    Deno.statSync(ground.data + name).mode & 0o777
  );
  assert.deepEqual(modes, [0o700, 0o700, 0o600, 0o600]);
});

Deno.test("a log cut at any byte loses only the torn record, and takes the next", async () => {
  await using ground = await playground();
  const { store } = ground.world;
  await fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme", maxLength: 5 }), { minLength: 1 }), fc.nat(), (texts, cut) => {
      store.remove("log");
      store.append("log", texts.map((text) => ({ text })));
      const kept = Deno.readFileSync(`${ground.data}/log.jsonl`).subarray(0, cut % 200);
      Deno.writeFileSync(`${ground.data}/log.jsonl`, kept);
      const whole = kept.filter((byte) => byte === 10).length;
      store.append("log", { text: "next" });
      const read = store.records("log").records.map(({ text }) => text);
      assert.equal(read.pop(), "next");
      assert.deepEqual(read, texts.slice(0, Math.max(whole, read.length)));
    }),
    { seed: 1 },
  );
});

Deno.test("foreign lines are skipped and counted", async () => {
  await using ground = await playground();
  ground.write({ [`${ground.data}/log.jsonl`]: '{"v":1,"n":1}\r\n\n{"v":9,"n":2}\nnot json\n[12]\n{"v":1,"n"' });
  assert.deepEqual(ground.world.store.records("log"), { records: [{ v: 1, n: 1 }], skipped: 3, offset: 44 });
});

Deno.test("a summary catches up, survives a stale writer and is rebuilt", async () => {
  await using ground = await playground();
  const { store } = ground.world;
  store.append("log", [{ n: 1 }, { n: 2 }]);
  assert.equal(summarize(store, SUM), 3);
  const stale = store.get("sum");
  store.append("log", { n: 4 });
  assert.equal(summarize(store, SUM), 7);
  store.put("sum", stale);
  assert.equal(summarize(store, SUM), 7);
  store.remove("sum");
  assert.equal(summarize(store, SUM), 7);
  store.remove("log");
  assert.equal(summarize(store, SUM), 0);
});

Deno.test("a log rotates by size and keeps the newest", async () => {
  await using ground = await playground();
  const { store } = ground.world;
  for (let n = 10; n < 21; n++) store.append("logs/a", { n }, { atBytes: 30, keep: 2 });
  const logs = store.list("logs").map((name) => store.records(`logs/${name}`).records.map(({ n }) => n));
  assert.deepEqual(logs, [[20], [16, 17], [18, 19]]);
});

Deno.test("pruning takes only what has been idle", async () => {
  await using ground = await playground();
  const { store } = ground.world;
  for (const name of ["old", "busy"]) store.put(`sessions/${name}/a/b`, 1);
  await ground.sh(`find '${ground.data}' ! -path '*/busy/a/b.json' -exec touch -t 202001010000 {} +`);
  store.prune("sessions", 30);
  assert.deepEqual(store.list("sessions"), ["busy"]);
});

Deno.test("outside text cannot leave the store", async () => {
  await using ground = await playground();
  assert.throws(() => ground.world.store.put("a/../../b", 1), /Cannot use/);
  await fc.assert(fc.property(fc.string({ unit: "binary" }), (text) => /^[\w-]{1,64}$/.test(storeKey(text))), {
    seed: 1,
  });
});
