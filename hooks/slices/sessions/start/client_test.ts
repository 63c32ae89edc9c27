import assert from "node:assert/strict";
import { runScenario } from "../../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../../scripts/tools.ts";
import { playground } from "../../../../testing/playground.ts";
import { userLine } from "../../../../testing/transcripts.ts";

const SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, params } = JSON.parse(line);
  const result = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, instructions: "i".repeat(700),
    serverInfo: { name: "weather", version: "1" }, tools: [{ name: "forecast", inputSchema: { type: "object" } }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
})`;

Deno.test("on real Claude Code's transcripts, the figures are those of the requests that it sent", async () => {
  await using ground = await playground("repo");
  const folders = { claude: await claudeCode(), home: ground.home, project: ground.project };
  const json = async (...args) => JSON.parse((await ground.run(["sessions", ...args, "--json"])).stdout);
  const bare = await runScenario({ turns: [{ text: "Hi.", usage: { input_tokens: 1000 } }] }, folders);
  const base = (await json("start-cost")).transcript;

  ground.write({
    "CLAUDE.md": "m".repeat(3000),
    "~/plug/.claude-plugin/plugin.json": { name: "plug" },
    "~/plug/skills/hi/SKILL.md": `---\nname: hi\ndescription: ${"d".repeat(200)}\n---\nSay hi.`,
    ".claude/agents/scout.md": "---\nname: scout\ndescription: Looks\nmaxTurns: 1\n---\nLook.",
  });
  const read = { tool_use: { name: "Read", input: { file_path: "$CWD/README.md" } } };
  const task = { subagent_type: "scout", description: "Look", prompt: "Look.", run_in_background: false };
  const usage = { input_tokens: 5, cache_creation_input_tokens: 1200, cache_read_input_tokens: 300 };
  const run = await runScenario({
    plugin_dirs: [`${ground.home}/plug`],
    args: ["--mcp-config", JSON.stringify({ mcpServers: { weather: { command: "node", args: ["-e", SERVER] } } })],
    allow: ["Read", "Agent"],
    turns: [{ ...read, text: "Reading.", usage }, read, { tool_use: { name: "Agent", input: task } }, read],
  }, folders);

  const { transcript, firstRequest, subagents, repeatedReads } = await json("start-cost");
  assert.ok(transcript.includes(run.sessionId));
  assert.equal(firstRequest.tokens, 1505);
  const [{ body, text, system }] = run.requests;
  const tools = body.tools.filter((tool) => !tool.defer_loading).map((
    tool,
  ) => [tool.name, JSON.stringify(tool).length]);
  const parts = firstRequest.parts.filter(({ kind }) => kind === "tool").map(({ name, chars }) => [name, chars]);
  assert.deepEqual(Object.fromEntries(parts), Object.fromEntries(tools));
  // The client drops some of the tags around attachments as it sends them.
  const sent = tools.reduce((sum, [, chars]) => sum + chars, text.length + system.length);
  assert.ok(Math.abs(firstRequest.chars / sent - 1) < 0.01, `${firstRequest.chars} against ${sent}`);
  assert.equal(firstRequest.sources.reduce((sum, { chars }) => sum + chars, 0), firstRequest.chars);
  assert.deepEqual(subagents, [{ agent: "scout", firstTokens: 100, calls: 1 }]);
  assert.deepEqual(repeatedReads, [{ path: `${ground.project}/README.md`, agent: null, repeats: 1 }]);

  const { tokens, sources } = await json("start-cost", "--compare", base, transcript);
  const added = Object.fromEntries(sources.map(({ source, difference }) => [source, difference]));
  assert.equal(tokens.difference, 505);
  assert.equal(added["plugin plug"], "- plug:hi: ".length + 200);
  assert.equal(added["MCP server weather"], "## weather\n".length + 700 + "mcp__weather__forecast".length);
  assert.ok(added["CLAUDE.md and memory"] > 3000 && added["CLAUDE.md and memory"] < 3600);

  const exits = [["--bound", "1505"], ["--bound", "1504"], ["--text-max", "999"], ["--text-min", "999999"]]
    .map(async (flags) => (await ground.run(["sessions", "start-cost", ...flags])).code);
  assert.deepEqual(await Promise.all(exits), [0, 1, 1, 0]);

  const { totals, turnCapHits, skipped } = await json("usage");
  const reckoned = [bare, run].reduce(
    (sum, { lines }) => sum + lines.findLast(({ type }) => type === "result").total_cost_usd,
    0,
  );
  assert.deepEqual([totals.calls, totals.totalCost.toFixed(8), turnCapHits], [6, reckoned.toFixed(8), 1]);
  assert.deepEqual(skipped, { torn: 0, huge: 0, unknown: 0, unreadable: 0 });
});

Deno.test("a transcript with no model call says so, and meets no bound", async () => {
  await using ground = await playground();
  ground.write({ "new.jsonl": `${userLine("2026-01-05T10:00:00Z", "Hi")}{"torn` });
  const start = (...args) => ground.run(["sessions", "start-cost", ...args]);
  assert.match((await start("new.jsonl")).stdout, /holds no model call\.\n\nSkipped 1 torn line\./);
  assert.match((await start("new.jsonl", "--bound", "9")).stderr, /^Cannot check the bound/);
  assert.match((await start()).stderr, /^Cannot find a transcript of /);
  assert.match((await start("--compare", "new.jsonl")).stderr, /two with --compare/);
});
