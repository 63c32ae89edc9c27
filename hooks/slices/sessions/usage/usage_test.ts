import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ccusage } from "../../../../scripts/tools.ts";
import { playground } from "../../../../testing/playground.ts";
import { replyLine, userLine, writeHistory } from "../../../../testing/transcripts.ts";
import { MAX_LINE_BYTES } from "../../../adapters/lines.ts";
import { runsOf } from "./runs.ts";
import { scanTranscript } from "./scan.ts";
import { Tally } from "./tally.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const at = daysAgo(1);
const reply = (id, more = {}) => replyLine({ id, at, ...more });
const output = (id, output_tokens, line = {}) => reply(id, { usage: { output_tokens }, line });

/** Writes transcripts, dated in the past so that the cache takes them. */
function write(ground, files, time = new Date(Date.now() - 60_000)) {
  for (const [name, text] of Object.entries(files)) {
    ground.write({ [`~/.claude/projects/${name}`]: text });
    Deno.utimeSync(`${ground.home}/.claude/projects/${name}`, time, time);
  }
}

async function usage(ground, ...flags) {
  const { stdout, stderr } = await ground.run(["sessions", "usage", "--json", ...flags]);
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

Deno.test("totals and cost equal ccusage's, over every way that a response is written again", async () => {
  await using ground = await playground();
  const split = { cache_creation: { ephemeral_5m_input_tokens: 30, ephemeral_1h_input_tokens: 70 } };
  const advisor = { type: "advisor_message", model: "claude-opus-4-7", input_tokens: 500, output_tokens: 50 };
  const echoed = { type: "progress", timestamp: at, data: { message: JSON.parse(reply("echoed")) } };
  write(ground, {
    "app/first.jsonl": output("a", 1) + output("b", 5) + output("a", 70) + output("a", 2) +
      reply("split", { usage: split, model: "claude-sonnet-4-5-20250929" }) +
      reply("fast", { usage: { speed: "fast" } }) +
      reply("advised", { usage: { iterations: [advisor] } }) + `${JSON.stringify(echoed)}\n` +
      output("b", 6, { requestId: "req_retried" }) + output("bare", 3, { requestId: undefined }),
    "app/resumed.jsonl": output("a", 70) + output("b", 9) + reply("last").trimEnd(),
    "app/first/subagents/agent-1.jsonl": output("a", 99, { isSidechain: true, requestId: "req_side" }) +
      output("own", 4, { isSidechain: true }),
  });
  const theirs = JSON.parse(await ground.sh(`'${await ccusage()}' claude daily --json --offline`)).totals;
  const { calls, totalCost, ...tokens } = (await usage(ground)).totals;
  assert.equal(calls, 11);
  assert.deepEqual({ ...tokens, totalCost: totalCost.toFixed(8) }, {
    ...theirs,
    totalCost: theirs.totalCost.toFixed(8),
  });
});

Deno.test("the report's figures are those worked out by hand", async () => {
  await using ground = await playground();
  const listing = {
    type: "attachment",
    timestamp: at,
    attachment: { type: "skill_listing", names: ["p:a", "p:b", "c"] },
  };
  const zero = { input_tokens: 0, output_tokens: 0, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
  ground.write({ ".claude/agents/Scout.md": "\ufeff---\r\nname: scout\r\nmaxTurns: 2\r\n---\r\n" });
  write(ground, {
    "app/main.jsonl": `${JSON.stringify(listing)}\n` +
      userLine(at, `<command-name>/c</command-name>${"Arguments. ".repeat(200)}`) +
      reply("old", { at: daysAgo(30) }) +
      reply("1", { content: [{ type: "tool_use", name: "Skill", input: { skill: "p:a" } }] }) +
      reply("2", { model: "local-model" }) + reply("refused", { usage: zero, line: { error: "rate_limit" } }),
    "app/main/subagents/agent-1.jsonl": reply("3") + reply("4"),
    "app/main/subagents/agent-1.meta.json": '{"agentType":"scout"}',
  });
  assert.equal((await usage(ground)).totals.calls, 5);
  const week = await usage(ground, "--days", "7", "--runs", "1", "--window", "2202");
  // A call costs 1 × $5 + 10 × $25 + 100 × $6.25 + 1,000 × $0.50 = $1,380 per million.
  assert.equal(week.totals.totalCost.toFixed(5), "0.00414");
  assert.deepEqual([week.contextPerCall, week.rereadPerCall, week.cacheHitRate], [1101, 1000, 1000 / 1101]);
  assert.deepEqual([week.delegation.callShare, week.delegation.costShare.toFixed(4)], [0.5, "0.6667"]);
  assert.deepEqual([week.limitHits, week.unusedSkills, week.unpricedModels], [[at], ["p:b"], ["local-model"]]);
  assert.deepEqual(week.runs.map(({ agent, hitTurnCap }) => [agent, hitTurnCap]), [["scout", true]]);
  const { stdout } = await ground.run(["sessions", "usage", "--window", "2202"]);
  assert.match(
    stdout,
    /not a bill[^]*agent-1 +scout \(at maxTurns\) +\S+ +2 +1,101 +50\.0%[^]*No price is known for local-model/,
  );
});

Deno.test("torn, huge and unknown lines are skipped and counted", async () => {
  await using ground = await playground();
  const result = userLine(at, [{ tool_use_id: "1", type: "tool_result", content: '{"a":"b"}'.repeat(500) }]);
  write(ground, {
    "app/bad.jsonl": [
      `\ufeff${reply("1").trimEnd()}\r`,
      "",
      reply("2").slice(0, 300),
      result.slice(0, result.indexOf('\\"}', 2000) + 3),
      "[1]",
      output("3", -1).trimEnd(),
      output("4", "many").trimEnd(),
      reply("5", { at: "yesterday" }).trimEnd(),
      '{"type":"from-next-week"}',
      "x".repeat(MAX_LINE_BYTES + 1),
      result + reply("6") + reply("7").slice(0, -20),
    ].join("\n"),
  });
  const { totals, skipped } = await usage(ground);
  assert.equal(totals.calls, 2);
  assert.deepEqual(skipped, { torn: 7, huge: 1, unknown: 1, unreadable: 0 });
  assert.match(
    (await ground.run(["sessions", "usage"])).stdout,
    /Skipped 7 torn lines, 1 huge line and 1 unknown line\./,
  );
});

Deno.test("the cache follows a file that grows, is rewritten or goes, and survives its own damage", async () => {
  await using ground = await playground();
  const outputs = async () => (await usage(ground)).totals.outputTokens;
  write(ground, { "app/a.jsonl": output("a", 1), "app/b.jsonl": output("a", 1) + output("b", 20) });
  assert.deepEqual([await outputs(), await outputs()], [21, 21]);
  write(ground, { "app/a.jsonl": output("a", 1) + output("a", 3) });
  assert.equal(await outputs(), 23);
  write(ground, { "app/a.jsonl": output("a", 1) + output("a", 4) }, new Date(Date.now() - 120_000));
  assert.equal(await outputs(), 24);
  await ground.sh("rm ~/.claude/projects/app/a.jsonl");
  assert.equal(await outputs(), 21);

  const cache = await ground.sh(`ls ${ground.data}/cache/*`);
  assert.equal(Deno.statSync(cache).mode & 0o777, 0o600);
  const bytes = Deno.readFileSync(cache);
  for (const damaged of [bytes.with(-26, 0x55), bytes.subarray(0, -8), new Uint8Array(3)]) {
    Deno.writeFileSync(cache, damaged);
    assert.equal(await outputs(), 21);
  }
  const unsaved = await ground.run(["sessions", "usage", "--json"], { env: { CLAUDETTO_DATA: `${cache}/data` } });
  assert.equal(JSON.parse(unsaved.stdout).totals.outputTokens, 21);
});

Deno.test("a history that is read in threads has every call once", async () => {
  await using ground = await playground();
  const calls = writeHistory(`${ground.home}/.claude/projects`, 60_000_000, 8000);
  const { totals, skipped } = await usage(ground);
  assert.deepEqual([totals.calls, totals.outputTokens, skipped.torn], [calls, calls * 10, 0]);
});

Deno.test("however responses are spread over lines and files, each counts once at its largest", async () => {
  await using ground = await playground();
  const line = fc.tuple(fc.nat(15), fc.nat(999), fc.nat(2), fc.nat(1500));
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 40, size: "max" }), (lines) => {
      const scans = new Map([0, 1, 2].map((file) => {
        const path = `${ground.project}/${file}.jsonl`;
        const texts = lines.filter((line) => line[2] === file).map(([id, tokens, , chars]) =>
          userLine(at, [{ tool_use_id: "1", content: '"usage":{é\n'.repeat(chars) }]) +
          reply(id, { usage: { output_tokens: tokens }, content: [{ type: "text", text: "é".repeat(chars) }] })
        );
        Deno.writeTextFileSync(path, texts.join(""));
        return [path, scanTranscript(path)];
      }));
      const largest = Object.values(Object.groupBy(lines, ([id]) => id)).map((same) =>
        Math.max(...same.map((line) => line[1]))
      );
      const { calls, output } = Tally.of(runsOf(scans, 0).map(({ tally }) => tally));
      assert.deepEqual([calls, output], [largest.length, largest.reduce((sum, tokens) => sum + tokens, 0)]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

Deno.test("no history is said plainly, and a bad flag names its cause", async () => {
  await using ground = await playground();
  assert.match((await ground.run(["sessions", "usage"])).stdout, /^No transcript under .*\/projects\.\n$/);
  assert.equal((await usage(ground)).totals.inputTokens, 0);
  for (
    const [flags, cause] of [["--days 0", /from 1 up/], ["--days week", /whole number/], [
      "--root nowhere",
      /no such folder/,
    ]]
  ) {
    const { code, stderr } = await ground.run(["sessions", "usage", ...flags.split(" ")]);
    assert.equal(code, 1);
    assert.match(stderr, cause);
  }
});
