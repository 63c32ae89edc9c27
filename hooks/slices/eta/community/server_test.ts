import assert from "node:assert/strict";
import { serveOnLoopback } from "../../../../lab/loopback.ts";
import { npmTool } from "../../../../scripts/tools.ts";
import { madeTurns, report, seed, times } from "../../../../testing/eta.ts";
import { type Playground, playground } from "../../../../testing/playground.ts";
import { BASELINES, type CachedBaselines } from "./baselines.ts";

function useServer(ground: Playground, communityUrl: string, communityKey = "public-key") {
  ground.write({ "~/.claude/claudetto.jsonc": { eta: { communityUrl, communityKey } } });
}

/** A real PostgREST-compatible server over real Postgres, with the schema that the binary prints. */
async function supabase(ground: Playground) {
  const lite = `${await npmTool("@supabase/lite@0.11.0")}/node_modules/@supabase/lite/dist/cli/index.js`;
  const run = `cd ~/server && DO_NOT_TRACK=1 node ${lite}`;
  const free = serveOnLoopback(0, () => Promise.resolve(new Response()));
  await free.close();
  const { url } = free;
  await ground.sh(`mkdir ~/server && ${run} init --pglite </dev/null`);
  ground.write({
    "~/server/supabase/migrations/20260101000000_eta.sql": (await ground.run(["eta", "schema"])).stdout,
    "~/server/supabase/config.toml": ground.read("~/server/supabase/config.toml").replace("54321", new URL(url).port),
  });
  await ground.sh(`${run} migration up`);
  const child = new Deno.Command("node", {
    args: [lite, "start", "--no-admin", "--host", "127.0.0.1"],
    cwd: `${ground.home}/server`,
    env: { ...ground.env, DO_NOT_TRACK: "1" },
    stdout: "null",
    stderr: "null",
  }).spawn();
  const [publicKey, secretKey] = ["publishable", "secret"].map((kind) =>
    ground.read("~/server/.env").match(`sb_${kind}_[\\w-]+`)![0]
  );
  const ask = async (apikey: string, method: string, path: string, body?: object) => {
    const headers = { apikey, "content-type": "application/json" };
    const response = await fetch(`${url}/rest/v1/${path}`, { method, headers, body: body && JSON.stringify(body) });
    return { ok: response.ok, rows: await response.json().catch(() => null) };
  };
  for (let tries = 0; tries < 600 && !await ask(publicKey, "GET", "baselines_cache").catch(() => null); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return {
    url,
    publicKey,
    asAnyone: ask.bind(null, publicKey),
    asOwner: ask.bind(null, secretKey),
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.status;
    },
  };
}

Deno.test("contribute and compare work against a real server", async (t) => {
  await using ground = await playground("repo");
  await using server = await supabase(ground);
  useServer(ground, server.url, server.publicKey);
  const turns = madeTurns([
    ...times(11, (i) => ({ seconds: 100 + 10 * i, model: i < 5 ? "claude-opus-4-6" : null })),
    ...times(9, () => ({ prompt: "Write the docs" })),
    ...times(490, () => ({ prompt: "Review the branch" })),
  ]);
  await seed(ground, turns.slice(0, 20));
  const stored = async () => (await server.asOwner("GET", "velocity_records?select=dedup_key")).rows.length;

  await t.step("nothing is sent without both consent and --confirm", async () => {
    assert.match((await ground.run(["eta", "contribute", "--confirm"])).stderr, /without consent/);
    await report(ground, "community", "on");
    assert.equal((await report(ground, "contribute")).records.length, 20);
    assert.equal(await stored(), 0);
  });

  await t.step("the server gets exactly the preview", async () => {
    const { records } = await report(ground, "contribute");
    assert.equal((await report(ground, "contribute", "--confirm")).sent, 20);
    const { rows } = await server.asOwner("GET", `velocity_records?select=${Object.keys(records[0])}&order=id`);
    assert.deepEqual(rows, records);
    assert.deepEqual((await report(ground, "contribute")).records, []);
  });

  await t.step("a retry after a lost answer neither doubles nor loses rows", async () => {
    ground.world.store.remove("eta/sent");
    await seed(ground, turns.slice(20, 23));
    assert.deepEqual(await report(ground, "contribute", "--confirm"), {
      url: server.url,
      sent: 3,
      duplicates: 20,
      left: 0,
    });
    assert.equal(await stored(), 23);
  });

  await t.step("anyone may add records and read baselines, and no more", async () => {
    await server.asOwner("POST", "rpc/refresh_baselines", {});
    const { rows } = await server.asAnyone("GET", "velocity_records");
    assert.ok(!(rows.length > 0));
    await server.asAnyone("DELETE", "velocity_records?id=gt.0");
    await server.asAnyone("PATCH", "baselines_cache?sample_count=gt.0", { median_seconds: 1 });
    assert.equal((await server.asAnyone("POST", "rpc/refresh_baselines", {})).ok, false);
    assert.equal(await stored(), 23);
    assert.deepEqual((await server.asAnyone("GET", "baselines_cache?median_seconds=eq.1")).rows, []);
  });

  await t.step("baselines need 10 records, or 5 for a narrower row", async () => {
    const { rows } = await server.asAnyone("GET", "baselines_cache");
    assert.deepEqual(
      rows.map((row: Record<string, unknown>) =>
        `${row.task_type} ${row.project_loc_bucket} ${row.model} ${row.sample_count} ${row.median_seconds}`
      ).sort(),
      [
        "bugfix null claude-opus-4-6 5 120",
        "bugfix null null 11 150",
        "bugfix tiny claude-opus-4-6 5 120",
        "bugfix tiny null 11 150",
        "docs tiny null 9 60",
      ],
    );
    const [bugfix] = (await report(ground, "compare")).categories;
    assert.deepEqual([bugfix.their_median_seconds, bugfix.ratio, bugfix.matched_on], [150, 1, "type+size"]);
    const { supabase } = await report(ground, "admin-export");
    assert.deepEqual([supabase.available, supabase.rows, supabase.samples], [true, 5, 11]);
  });

  await t.step("a new project's estimate leans on the cached baseline", async () => {
    const env = { CLAUDE_PROJECT_DIR: ground.home };
    const { context } = await ground.hook("UserPromptSubmit", { prompt: "Fix the crash" }, { env });
    assert.match(context!, /3m, 80% under 3m \(not calibrated: community baseline\)/);
  });

  await t.step("the daily cap keeps the rest for later", async () => {
    await seed(ground, turns.slice(23));
    const { code, stderr } = await ground.run(["eta", "contribute", "--confirm"]);
    assert.equal(code, 1);
    assert.match(stderr, /the other 10 records now.*500 records a day/);
    assert.equal(await stored(), 500);
    assert.equal((await report(ground, "contribute")).records.length, 10);
  });
});

Deno.test("compare sends the key twice, caches, and falls back on an old cache", async () => {
  await using ground = await playground();
  const row = {
    task_type: "docs",
    sample_count: 12,
    median_seconds: 50,
    p25_seconds: 30,
    p75_seconds: 90,
    p90_seconds: 200,
  };
  const seen: string[] = [];
  const server = serveOnLoopback(0, ({ method, url, headers }) => {
    seen.push(`${method} ${url.replace(server.url, "")} ${headers.get("apikey")} ${headers.get("authorization")}`);
    return Promise.resolve(Response.json([row, { ...row, task_type: "test", median_seconds: -1 }, "junk"]));
  });
  useServer(ground, `${server.url}/rest/v1/`);
  await ground.hook("SessionStart", { source: "startup" });
  await report(ground, "compare");
  const fresh = await report(ground, "compare");
  await server.close();
  assert.deepEqual(seen, ["GET /rest/v1/baselines_cache?select=* public-key Bearer public-key"]);
  assert.deepEqual([fresh.stale, fresh.categories.length], [false, 1]);

  const { store } = ground.world;
  store.put(BASELINES, { ...store.get<CachedBaselines>(BASELINES), fetched_at: Date.now() - 7 * 3_600_000 });
  const old = await report(ground, "compare");
  assert.deepEqual([old.stale, old.categories], [true, fresh.categories]);
});

Deno.test("no server is built in, a project cannot name one untrusted, and consent is for one server", async () => {
  await using ground = await playground();
  assert.match((await ground.run(["eta", "compare"])).stderr, /without a server: set "eta"/);
  ground.write({ ".claude/claudetto.jsonc": { eta: { communityUrl: "http://127.0.0.1:9" } } });
  assert.match((await ground.run(["eta", "compare"])).stderr, /waits for `claudetto setup --trust`/);
  useServer(ground, "https://one.example");
  assert.equal((await report(ground, "community", "on")).consent, true);
  useServer(ground, "https://two.example");
  assert.equal((await report(ground, "community")).consent, false);
});
