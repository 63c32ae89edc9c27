import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { REFUSALS, Transcript } from "../../../testing/transcript.ts";
import { objectionsOf } from "../../../testing/verdicts.ts";
import { stretchOver } from "./ranges.ts";

/** An agent whose calls meet the gates and then go into its transcript. Each gives the ids of the rules that fired. */
function agentIn(ground, agent_id) {
  ground.write({ "a.txt": "line\n".repeat(300) });
  const main = `${ground.home}/session.jsonl`;
  const transcript = new Transcript(agent_id ? `${ground.home}/session/subagents/agent-${agent_id}.jsonl` : main);
  transcript.prompt();
  const agent = {
    transcript,
    reason: "",
    async call(tool, input, marks, content = "ok", fields = {}) {
      const tool_use_id = crypto.randomUUID();
      const common = { session_id: "s", transcript_path: main, agent_id, tool_use_id, prompt_id: transcript.promptId };
      const found = await objectionsOf("reads", ground, [tool, input], { ...common, ...fields });
      agent.reason = found[0]?.text;
      transcript.call(tool_use_id, tool, input, found.length > 0 ? "hook error" : content, marks);
      return found.map(({ rule }) => rule).join();
    },
    read(offset, limit, given = limit ?? 301) {
      const content = Array.from({ length: given }, (_, at) => `${(offset ?? 1) + at}\tline`).join("\n");
      return agent.call("Read", { file_path: `${ground.project}/a.txt`, offset, limit }, {}, content);
    },
  };
  return agent;
}

const SECOND = "reads/second-read";
const REJECTED = "reads/rejected-call";

Deno.test("adjacent reads join, and a covered one is denied once", async () => {
  await using ground = await playground();
  const agent = agentIn(ground);
  assert.deepEqual([await agent.read(1, 100), await agent.read(101, 100), await agent.read(50, 101)], ["", "", SECOND]);
  assert.match(agent.reason, /lines 1–200 of `a\.txt`/);
  assert.deepEqual([await agent.read(50, 101), await agent.read(150, 101), await agent.read(), await agent.read()], [
    "",
    "",
    "",
    SECOND,
  ]);
});

Deno.test("a read passes whenever the earlier result may be gone or out of date", async () => {
  const between = {
    "the file changed": (ground) => ground.write({ "a.txt": "LINE\n".repeat(301) }),
    "only its time changed": (ground) => Deno.utimeSync(`${ground.project}/a.txt`, 1, 1),
    "a compaction": (_, { transcript }) =>
      transcript.add({ type: "system", subtype: "compact_boundary", parentUuid: null }),
    "a rewind": (_, { transcript }, start) => (transcript.head = start, transcript.prompt()),
    "a transcript that lags": (_, { transcript }) => Deno.truncateSync(transcript.path, 10),
    "a long way back": (_, agent) => agent.call("Bash", { command: "ls" }, {}, "x".repeat(4_100_000)),
  };
  for (const [name, happen] of Object.entries(between)) {
    await using ground = await playground();
    const agent = agentIn(ground);
    const start = agent.transcript.head;
    await agent.read();
    await happen(ground, agent, start);
    assert.equal(await agent.read(), "", name);
  }
});

Deno.test("only the lines that this agent was really given count", async () => {
  await using ground = await playground();
  const [main, helper] = [agentIn(ground), agentIn(ground, "a1")];
  assert.deepEqual([await main.read(1, undefined, 120), await main.read(100, 50), await main.read(900)], ["", "", ""]);
  assert.deepEqual([await helper.read(1, 10), await helper.read(1, 10)], ["", SECOND]);
  assert.equal(await main.call("Read", { file_path: `${ground.project}/a.txt`, limit: 5, pages: "1" }), "");
});

Deno.test("a rejected call is denied until the user speaks", async () => {
  await using ground = await playground();
  const agent = agentIn(ground);
  const install = { command: "npm install", description: "Install" };
  await agent.call("Bash", install, REFUSALS.noWithWords);
  assert.equal(await agent.call("Bash", { description: "Try again", command: "npm install", timeout: 5 }), REJECTED);
  assert.match(agent.reason, /saying `use pnpm`/);
  assert.equal(await agent.call("Bash", { command: "pnpm install" }), "");
  assert.equal(await agent.call("Bash", install, {}, "", { prompt_id: "not yet in the transcript" }), "");
  agent.transcript.prompt("task-notification");
  assert.equal(await agent.call("Bash", install), REJECTED);
  await agent.call("AskUserQuestion", {}, { toolUseResult: { answers: { "Install?": "Yes" } } });
  assert.equal(await agent.call("Bash", install, REFUSALS.no), "");
  agent.transcript.prompt();
  assert.equal(await agent.call("Bash", install), "");
});

Deno.test("an interruption, a classifier's denial, a plan sent back and a quoted rejection are none", async () => {
  await using ground = await playground();
  const agent = agentIn(ground);
  for (const kind of ["escDuringRun", "skippedSibling", "classifier"]) {
    await agent.call("Bash", { command: "make" }, REFUSALS[kind]);
  }
  await agent.call("Bash", { command: "make" }, {}, JSON.stringify(REFUSALS.no));
  await agent.call("ExitPlanMode", {}, REFUSALS.noWithWords);
  assert.deepEqual([await agent.call("Bash", { command: "make" }), await agent.call("ExitPlanMode", {})], ["", ""]);
});

Deno.test("after a rejected change, a file must be read again, and that read passes", async () => {
  await using ground = await playground();
  const agent = agentIn(ground);
  const change = (name, new_string, marks) =>
    agent.call("Edit", { file_path: `${ground.project}/${name}`, old_string: "line", new_string }, marks);
  await agent.read();
  await change("a.txt", "a", REFUSALS.no);
  await change("new.txt", "a", REFUSALS.no);
  agent.transcript.prompt();
  assert.deepEqual([await change("a.txt", "b"), await change("new.txt", "b")], ["reads/look-again", ""]);
  assert.deepEqual([await agent.read(), await change("a.txt", "b")], ["", ""]);
});

Deno.test("the place in the transcript moves on, so old bytes are not read again", async () => {
  await using ground = await playground();
  const agent = agentIn(ground);
  await agent.call("Bash", { command: "ls" }, {}, "x".repeat(100_000));
  const { size } = Deno.statSync(agent.transcript.path);
  await agent.call("Bash", { command: "make" }, REFUSALS.no);
  assert.equal(ground.world.store.get("sessions/s/reads/main/seen").offset, size);
  assert.equal(await agent.call("Bash", { command: "make" }), REJECTED);
});

Deno.test("a range is covered exactly when each of its lines is", async () => {
  const range = fc.tuple(fc.integer({ min: 1, max: 20 }), fc.nat(6)).map(([first, more]) => [first, first + more]);
  await fc.assert(
    fc.property(range, fc.array(range, { maxLength: 8 }), ([first, last], had) => {
      const lines = Array.from({ length: last - first + 1 }, (_, at) => first + at);
      assert.equal(
        Boolean(stretchOver([first, last], had)),
        lines.every((line) => had.some(([from, to]) => from <= line && line <= to)),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});
