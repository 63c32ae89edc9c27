import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { JEV_KEY, refusal, startJev } from "../../../testing/jev.ts";
import { BINARY, playground } from "../../../testing/playground.ts";

const env = { TYPESAFE_API_KEY: JEV_KEY };
const configure = (ground, jev, decide = "on") =>
  ground.write({ "~/.claude/claudetto.jsonc": { slices: { decide }, decide: { url: jev.url } } });

Deno.test("the command prints an answer, and flags an unsure one", async () => {
  await using ground = await playground();
  await using jev = startJev();
  configure(ground, jev);
  const decide = async (args, stdin) => (await ground.run(["decide", ...args], { env, stdin })).stdout;
  assert.equal(
    await decide(["yes", "--state", "-", "--", "-x: safe?"], "PASSWORD=hunter22 is set\n"),
    "P(yes) = 0.95\n",
  );
  assert.deepEqual(jev.requests, [{
    model: "jev-latest",
    state: "PASSWORD=REDACTED is set",
    questions: { q0: { type: "noul", instructions: "-x: safe?" } },
  }]);
  for (const [yes, unsure] of [[0.3, false], [0.31, true], [0.69, true], [0.7, false]]) {
    jev.yes = yes;
    assert.deepEqual(JSON.parse(await decide(["yes", "--json", "Safe?"])), { yes, unsure });
  }
  const pick = ["pick", "Which?", "retry", "fix=the best, a=b", "skip=no"];
  assert.equal(await decide(pick), "Pick: fix, with confidence 0.75\n  0.80  fix\n  0.10  retry\n  0.10  skip\n");
  assert.deepEqual(jev.requests.at(-1).questions.q0.criteria, { retry: null, fix: "the best, a=b", skip: "no" });
  jev.confidence = 0.49;
  assert.match(await decide(pick), /^Pick: fix, with confidence 0.49 \(unsure\)/);
});

Deno.test("each failure has its cause and exit code, and shows no key", async () => {
  await using ground = await playground("repo");
  await using jev = startJev();
  await using other = startJev();
  configure(ground, jev);
  ground.write({ ".claude/claudetto.jsonc": { decide: { url: other.url } } });
  const outcome = async (args, key = JEV_KEY) => {
    const { code, stderr } = await ground.run(["decide", ...args], { env: { TYPESAFE_API_KEY: key } });
    return `${code} ${stderr.split("\n").find((line) => line.startsWith("Cannot"))}`;
  };
  assert.equal(await outcome(["yes", "?"], " "), "1 Cannot get Jev's answer (no-key): TYPESAFE_API_KEY is not set.");
  assert.equal(await outcome(["pick", "?", "a"]), "1 Cannot ask: `options` must be a list of 2 to 255.");
  assert.equal(await outcome(["pick", "?", "a", "a=again"]), "1 Cannot ask: `options[1].key` repeats an earlier key.");
  assert.equal(await outcome(["yes"]), "1 Cannot ask: `question` is missing or empty.");
  assert.equal(jev.requests.length, 0);
  assert.equal(
    await outcome(["yes", "?"], "stale"),
    "3 Cannot get Jev's answer (invalid-key): the server answered 401 Invalid API key: REDACTED.",
  );
  jev.replies.push(refusal(402, "No credit"), refusal(422, [{ loc: ["body", "state"], msg: "too long" }]));
  assert.equal(
    await outcome(["yes", "?"]),
    "4 Cannot get Jev's answer (no-balance): the server answered 402 No credit.",
  );
  assert.equal(
    await outcome(["yes", "?"]),
    "1 Cannot get Jev's answer (usage): the server answered 422 state: too long.",
  );
  assert.equal(other.requests.length, 0, "an untrusted project named the server");
});

Deno.test("the SDK's client gets the tool over stdio, only while the slice is on", async () => {
  await using ground = await playground();
  await using jev = startJev();
  const connect = async (level) => {
    configure(ground, jev, level);
    const client = new Client({ name: "test", version: "1" });
    const server = { command: BINARY, args: ["decide", "serve"], cwd: ground.project, env: { ...ground.env, ...env } };
    await client.connect(new StdioClientTransport(server));
    return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
  };
  await using off = await connect("off");
  assert.deepEqual((await off.listTools()).tools, []);
  await using client = await connect("on");
  assert.deepEqual((await client.listTools()).tools.map(({ name }) => name), ["second_opinion"]);
  const call = async (input) => {
    const { content, isError } = await client.callTool({ name: "second_opinion", arguments: input });
    return `${isError ? "error: " : ""}${content[0].text}`;
  };
  assert.equal(await call({ question: "Safe?" }), "P(yes) = 0.95");
  assert.match(await call({ question: "?", options: [{ key: "a" }, { key: "b", description: "best" }] }), /^Pick: b,/);
  assert.match(await call({ question: "?", options: [{ key: "a=1" }, { key: "b" }] }), /^error: .*`options\[0\].key`/);
  assert.match(await call({ question: "?", state: "x".repeat(100_001) }), /^error: .*`state` must be at most 100000/);
  jev.replies.push(refusal(402, "No credit"));
  assert.match(await call({ question: "?" }), /^error: Cannot get Jev's answer \(no-balance\)/);
});
