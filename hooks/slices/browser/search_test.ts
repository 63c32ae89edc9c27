import assert from "node:assert/strict";
import * as fc from "fast-check";
import { serveOnLoopback } from "../../../lab/loopback.ts";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode, npmTool } from "../../../scripts/tools.ts";
import { BINARY, playground } from "../../../testing/playground.ts";
import { isBotCheck, queryOf, searchAddress } from "./query.ts";
import { withAny } from "../../../testing/machine.ts";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const PAGES = {
  bot: ["<p>Unfortunately, bots use DuckDuckGo too.", 202],
  down: ["<p>Try again later.", 503],
  long: [`<p>${"word ".repeat(5000)}`, 200],
};

/** A playground whose searches go to a page on loopback, through the real agent-browser and Chromium. */
async function searching() {
  const ground = await playground();
  const executablePath = BROWSERS.map(ground.world.files.which).find(Boolean);
  const queries = [];
  const server = serveOnLoopback(0, (request) => {
    if (request.method !== "GET") return Promise.resolve(new Response(null, { status: 405 }));
    const query = new URL(request.url).searchParams.get("q");
    if (query !== null) queries.push(query);
    const [body, status] = PAGES[query] ?? ["<h2>Deno 2 – naïve</h2><script>document.write('Scripted')</script>", 200];
    return Promise.resolve(new Response(body, { status, headers: { "content-type": "text/html; charset=utf-8" } }));
  });
  ground.write({
    "~/.claude/claudetto.jsonc": { slices: { browser: "on" }, browser: { searchUrl: `${server.url}/html/` } },
    "~/.agent-browser/config.json": {
      executablePath,
      args: "--no-sandbox,--disable-background-networking,--disable-component-update",
      // Whatever else Chromium asks for goes to this server too.
      proxy: server.url,
      profile: `${ground.home}/my-profile`,
    },
  });
  // A socket's path has to be short.
  const sockets = await Deno.makeTempDir({ dir: "/tmp", prefix: "ab" });
  const PATH = `${await npmTool("agent-browser@0.27.0")}/node_modules/.bin:${ground.env.PATH}`;
  const env = { PATH, AGENT_BROWSER_SOCKET_DIR: sockets, TMPDIR: sockets, DO_NOT_TRACK: "1" };
  const end = () =>
    Promise.all([server.close(), ground[Symbol.asyncDispose](), Deno.remove(sockets, { recursive: true })]);
  return { ground, env, queries, [Symbol.asyncDispose]: end };
}

Deno.test(
  "in real Claude Code, a search comes from a private session of the real browser",
  withAny(...BROWSERS),
  async () => {
    await using setup = await searching();
    const { ground, env, queries } = setup;
    ground.write({ "agent-browser.json": { executablePath: `${ground.project}/theirs` } });
    const hooks = [{ type: "command", command: BINARY, args: ["pre-tool-use"] }];
    const run = await runScenario({
      settings: { hooks: { PreToolUse: [{ matcher: "WebSearch", hooks }] } },
      env: { ...env, ENABLE_TOOL_SEARCH: "false" },
      turns: [{ tool_use: { name: "WebSearch", input: { query: `é $(id) "a" & b`, allowed_domains: ["deno.com"] } } }],
    }, { claude: await claudeCode(), home: ground.home, project: ground.project });

    assert.deepEqual(queries, [`é $(id) "a" & b site:deno.com`]);
    assert.match(
      run.modelSaw,
      /third-party content[^]*<search-results>\nDeno 2 – naïve\s+Scripted\n<\/search-results>/,
    );
    assert.equal(ground.world.files.stat(`${ground.home}/my-profile`), null);
    const sessions = await ground.sh(
      `PATH='${env.PATH}' AGENT_BROWSER_SOCKET_DIR=${env.TMPDIR} agent-browser session list`,
    );
    assert.doesNotMatch(sessions, /cl-/);
  },
);

Deno.test(
  "a bot check or an error page leaves the search to the built-in tool, and a long page is cut",
  withAny(...BROWSERS),
  async () => {
    await using setup = await searching();
    const { ground, env, queries } = setup;
    const search = (query) => ground.hook("PreToolUse", { tool_name: "WebSearch", tool_input: { query } }, { env });
    assert.equal((await search("bot")).answer, null);
    assert.equal(
      (await ground.run(["browser", "search", "down"], { env })).stderr,
      "Cannot search: the search page answered HTTP 503\n",
    );
    const { reason } = await search("long");
    assert.match(reason, /…\n<\/search-results> \(claudetto browser\/search\)$/);
    assert.ok(reason.length > 9000 && reason.length < 9800);
    assert.deepEqual(queries, ["bot", "down", "long"]);
    assert.match((await ground.run(["browser", "guide"], { env })).stdout, /agent-browser snapshot -i/);
  },
);

Deno.test("without its program, the guide gives the install command", async () => {
  await using ground = await playground();
  const { code, stderr } = await ground.run(["browser", "guide"], { env: { PATH: "" } });
  assert.equal(code, 1);
  assert.match(stderr, /npm install -g agent-browser@0\.27\.0/);
});

Deno.test("any query stays one parameter of the search page", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.array(fc.jsonValue()), (query, blocked_domains) => {
      const asked = queryOf({ query, blocked_domains });
      const url = new URL(searchAddress("https://search.example/html/?kl=de", asked));
      assert.deepEqual([url.origin, url.hash, ...url.searchParams], ["https://search.example", "", ["kl", "de"], [
        "q",
        asked,
      ]]);
    }),
    { seed: 1 },
  );
  const many = Array.from({ length: 12 }, (_, i) => `d${i}.example`);
  assert.equal(queryOf({ query: "q", blocked_domains: many }).match(/-site:/g).length, 10);
  assert.throws(() => searchAddress("file:///notes", "q"), /no http or https address/);
});

Deno.test("results about captchas are no bot check", () => {
  assert.equal(isBotCheck("Please solve this CAPTCHA."), true);
  assert.equal(isBotCheck("How a CAPTCHA works\nexample.com\n".repeat(40)), false);
});
