import assert from "node:assert/strict";
import { madeTurns, report, seed, times } from "../../../../testing/eta.ts";
import { type Playground, playground } from "../../../../testing/playground.ts";
import { projectAt } from "../../../kernel/scope.ts";
import type { StatusView } from "../../../kernel/slice.ts";
import { historyIn, turnsLog } from "../history.ts";
import { timeLeftSegment } from "../segment.ts";
import type { Start } from "./events.ts";
import { mainLog } from "./open_turn.ts";

const prompt = (ground: Playground, prompt: string, more = {}) => ground.hook("UserPromptSubmit", { prompt, ...more });
const column = async (ground: Playground, name: string) =>
  (await report(ground, "history")).map((turn: Record<string, unknown>) => turn[name]);

Deno.test("fifty parallel tool hooks count fifty, and racing ends close the turn once", async () => {
  await using ground = await playground();
  await ground.hook("SessionStart", { source: "startup", model: "claude-opus-4-5-20251101[1m]" });
  await prompt(ground, "Fix the login with PASSWORD=hunter2hunter2");
  const answers = await Promise.all(
    times(50, (i) =>
      ground.hook("PostToolUse", {
        tool_name: i < 40 ? "Read" : "Grep",
        tool_input: i < 40 ? { file_path: `/private/${i % 7}.txt` } : {},
      })),
  );
  assert.deepEqual(answers.filter(({ stdout, code }) => stdout || code), []);
  assert.equal(await ground.sh(`grep -rlE 'private|hunter2' ${ground.data}/sessions/test/eta || true`), "");
  await Promise.all(times(4, () => ground.hook("Stop")));

  const [turn, ...others] = await report(ground, "history");
  assert.deepEqual([turn.tool_calls, turn.files_read, turn.unique_files, turn.grep_calls, others], [50, 40, 7, 10, []]);
  assert.equal(turn.model, "claude-opus-4-5");
  assert.equal(await ground.sh(`cat ${ground.data}/projects/*/eta/turns.jsonl | wc -l`), "1");
  assert.equal(await ground.sh(`grep -rl hunter2 ${ground.data} || find ${ground.data} -perm /077`), "");
});

Deno.test("of parallel failures with one error, exactly one warns", async () => {
  await using ground = await playground();
  const answers = await Promise.all(
    times(6, (i) =>
      ground.hook("PostToolUseFailure", {
        tool_name: "Bash",
        tool_input: { command: `make ${i}` },
        tool_use_id: `t${i}`,
        error: "No rule",
      })),
  );
  assert.equal(answers.filter(({ context }) => context?.includes("3 times")).length, 1);
});

Deno.test("each way that a turn ends is recorded, and only finished ones calibrate", async () => {
  await using ground = await playground();
  for (const event of ["Stop", "StopFailure", "Interrupt", "SessionEnd"] as const) {
    await prompt(ground, `Fix the ${event} crash`);
    await ground.hook(event);
  }
  await prompt(ground, "Add an export button");
  await prompt(ground, "Write the docs for the parser");
  await ground.hook("SessionStart", { source: "compact" });
  await prompt(ground, "<task-notification>The build has finished, with a few warnings.</task-notification>");
  assert.equal((await report(ground)).open_turns[0].summary, "Write the docs for the parser");
  const { context } = await ground.hook("SessionStart", { source: "resume" });
  assert.deepEqual(await column(ground, "stop_reason"), [
    "stop",
    "stop_failure",
    "interrupt",
    "session_end",
    "replaced_by_new_prompt",
    "crashed",
  ]);
  assert.match(context!, /1\/5 turns recorded/);
});

Deno.test("another session's open turn has crashed only after a long silence", async () => {
  await using ground = await playground();
  const { store } = ground.world;
  await prompt(ground, "Fix the live crash", { session_id: "live" });
  await prompt(ground, "Fix the dead crash", { session_id: "dead" });
  const [start] = store.records<Start>(mainLog("sessions/dead")).records;
  const at = start.at - 13 * 3_600_000;
  store.remove(mainLog("sessions/dead"));
  store.append(mainLog("sessions/dead"), [{ ...start, at }, { kind: "tool", tool: "Read", at: at + 42_000, ms: 1 }]);
  await ground.hook("SessionStart", { source: "startup" });
  const [turn, ...others] = await report(ground, "history");
  assert.deepEqual([turn.session, turn.stop_reason, turn.seconds, others], ["dead", "crashed", 42, []]);
  assert.equal((await report(ground)).open_turns.length, 1);
});

Deno.test("turns on the same work form one work item", async () => {
  await using ground = await playground();
  await prompt(ground, "Fix the login crash in the auth module");
  await prompt(ground, "Fix the login crash in the auth module on Safari");
  await ground.hook("Interrupt");
  await prompt(ground, "continue");
  await ground.hook("Stop");
  await prompt(ground, "Apply the same fix to signup");
  await ground.hook("Stop");
  await prompt(ground, "Apply a fix to signup");
  await ground.hook("Stop");
  const items = await column(ground, "work_item");
  assert.deepEqual(items.map((item: string) => item === items[0]), [true, true, true, true, false]);
  assert.equal((await report(ground, "stats"))[0].count, 2);
});

Deno.test("a subagent has a turn of its own", async () => {
  await using ground = await playground();
  const agent = { agent_id: "../A1", agent_type: "Explore" };
  const folder = await seed(ground, []);
  await prompt(ground, "Review the branch");
  await ground.hook("SubagentStart", agent);
  await ground.hook("PostToolUse", { ...agent, tool_name: "Glob", tool_input: {} });
  await ground.hook("SubagentStop", { agent_id: "compaction", agent_type: "" });
  await ground.hook("SubagentStop", { ...agent, last_assistant_message: "Two files match." });
  await ground.hook("Stop");
  const { turns } = historyIn(ground.world.store, folder);
  assert.deepEqual(turns.map((turn) => [turn.agent_type, turn.stop_reason, turn.glob_calls]), [[null, "stop", 0], [
    "Explore",
    "subagent_stop",
    1,
  ]]);
});

Deno.test("torn and foreign lines are skipped and counted, and a lost summary is rebuilt", async () => {
  await using ground = await playground();
  const folder = await seed(ground, madeTurns(times(5, () => ({}))));
  Deno.writeTextFileSync(`${ground.data}/${turnsLog(folder)}.jsonl`, '{"v":1,"seconds":"x"}\n[1]\n{"v":1,"id":"to', {
    append: true,
  });
  Deno.writeTextFileSync(`${ground.data}/${folder}/eta/summary.json`, '{"v":1,"val');
  assert.match((await prompt(ground, "Fix the export crash")).context!, /based on 5 bugfix turns/);
  await ground.hook("Stop");
  const { turns, skipped_lines } = await report(ground, "inspect");
  assert.deepEqual([turns, skipped_lines], [6, 3]);
});

Deno.test("the status line shows the time left only in a running turn of a calibrated project", async () => {
  await using ground = await playground();
  const view = {
    world: ground.world,
    session: "sessions/test",
    project: projectAt(ground.world, ground.project),
  } as StatusView;
  await prompt(ground, "Fix the login crash");
  assert.equal(await timeLeftSegment(view), undefined);
  await seed(ground, madeTurns(times(5, () => ({}))));
  assert.match((await timeLeftSegment(view))!, /^⏱ 2m–6m left$/);
  await ground.hook("Stop");
  assert.equal(await timeLeftSegment(view), undefined);
});
