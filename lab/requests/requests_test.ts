import assert from "node:assert/strict";
import { claudeCode } from "../../scripts/tools.ts";
import { BINARY, playground } from "../../testing/playground.ts";
import { serveOnLoopback } from "../loopback.ts";
import { DUMMY_KEY } from "../sandbox/folders.ts";
import { runScenario, startMockApi } from "../sandbox/run.ts";
import { counterFor, priceRequest } from "./price.ts";
import { checkUpstream, startProxy } from "./proxy.ts";

/** A stand-in tokenizer, for which each "x" is a token. */
const countX = (body: object) => Promise.resolve(JSON.stringify(body).replaceAll("text", "").split("x").length - 1);

Deno.test("each tool and block is priced, a long text by section, and only the 64 largest", async () => {
  const long = `<note>\n# One\n${"x".repeat(2000)}\n\n\`\`\`\n# no heading\n\`\`\`\n\n# Two\nxxxxx\n</note>`;
  const messages = [{ role: "user", content: "xx" }];
  const prices = await priceRequest({ model: "m", system: long, messages, tools: [{ name: "xxx" }] }, countX);
  assert.equal(prices.tokens, 2010);
  assert.deepEqual(prices.parts.filter(({ tokens }) => tokens).map(({ name, tokens }) => [name, tokens]), [
    ["system: # One", 2000],
    ["system: # Two", 5],
    ["tool xxx", 3],
    ["user message 1: xx", 2],
  ]);
  const tools = Array.from({ length: 69 }, (_, n) => ({ name: `t${n}` }));
  const many = await priceRequest({ model: "m", messages, tools }, countX);
  assert.deepEqual([many.parts.length, many.parts.filter(({ tokens }) => tokens === null).length], [70, 6]);
});

Deno.test("a rate limit is waited out, and another refusal is reported", async () => {
  const statuses = [429, 200, 401];
  const api = serveOnLoopback(
    0,
    () => Promise.resolve(Response.json({ input_tokens: 7 }, { status: statuses.shift() })),
  );
  const count = () => counterFor(api.url, new Headers())({ model: "m", messages: [] });
  assert.equal(await count(), 7);
  await assert.rejects(count, /Cannot count tokens: .* 401/);
  await api.close();
});

Deno.test("the proxy forwards only the listed headers, and passes a body that is not JSON unseen", async () => {
  const api = serveOnLoopback(
    0,
    async (request) =>
      Response.json([request.headers.get("x-api-key"), request.headers.get("cookie"), await request.text()]),
  );
  const proxy = startProxy(0, api.url, () => assert.fail("nothing to save"));
  const init = { method: "POST", headers: { "x-api-key": "k", cookie: "c" }, body: "junk" };
  assert.deepEqual(await (await fetch(`${proxy.url}/v1/messages`, init)).json(), ["k", null, "junk"]);
  await Promise.all([proxy.close(), api.close()]);
  assert.throws(() => checkUpstream("http://localhost:8787/", 8787), /that is this proxy/);
});

Deno.test("real Claude Code works through the proxy, which saves bodies and no key", async () => {
  await using ground = await playground();
  await using api = startMockApi([{ text: "Through." }]);
  const args = ["lab", "requests", "--port", "0", "--upstream", api.url, "--out", "out"];
  const options = { args, cwd: ground.project, env: ground.env, clearEnv: true };
  await using proxy = new Deno.Command(BINARY, { ...options, stdout: "piped", stderr: "piped" }).spawn();
  const until = async (stream: ReadableStream<BufferSource>, pattern: RegExp) => {
    let seen = "";
    for await (const chunk of stream.values({ preventCancel: true })) {
      if (pattern.test(seen += new TextDecoder().decode(chunk))) break;
    }
    return pattern.exec(seen)![1];
  };
  const env = { ANTHROPIC_BASE_URL: await until(proxy.stderr, /ANTHROPIC_BASE_URL=(\S+) /) };
  const run = await runScenario({ turns: [], env }, {
    claude: await claudeCode(),
    home: ground.home,
    project: ground.project,
  });
  assert.equal(run.result, "Through.");
  assert.ok(Number(await until(proxy.stdout, /(\d+) +[\d.]+% +\d+ +tool Bash/)) > 100);
  assert.equal(await ground.sh(`ls out; grep -rl ${DUMMY_KEY} out || true`), "report-1.json\nrequest-1.json");
  await Promise.all([proxy.stdout.cancel(), proxy.stderr.cancel()]);

  const priced = await ground.run([
    "lab",
    "requests",
    "--count",
    "out/request-1.json",
    "--upstream",
    api.url,
    "--json",
  ]);
  assert.deepEqual(JSON.parse(priced.stdout), JSON.parse(ground.read("out/report-1.json")));
});
