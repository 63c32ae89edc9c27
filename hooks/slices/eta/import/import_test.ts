import assert from "node:assert/strict";
import { madeTurns, report, seed, START } from "../../../../testing/eta.ts";
import { playground } from "../../../../testing/playground.ts";
import { turnsInTranscript } from "./transcript.ts";

const time = (second: number) => new Date(START + second * 1000).toISOString();
const jsonLines = (lines: object[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");
const user = (at: number, content: unknown, more = {}) => ({
  type: "user",
  uuid: `u${at}`,
  timestamp: time(at),
  message: { content },
  ...more,
});
const said = (at: number, ...content: object[]) => ({
  type: "assistant",
  timestamp: time(at),
  message: { model: "claude-opus-4-5-20251101", content },
});
const use = (at: number, name: string) => said(at, { type: "tool_use", id: name, name, input: { file_path: "a.ts" } });
const result = (at: number, name: string, is_error = false) =>
  user(at, [{ type: "tool_result", tool_use_id: name, is_error }]);

Deno.test("a transcript's turns run from a person's prompt to Claude's last message", () => {
  const lines = [
    user(0, "<command-name>/clear</command-name>"),
    user(1, "<local-command-stdout></local-command-stdout>"),
    user(10, [{ type: "text", text: "Fix the login crash" }]),
    use(15, "Edit"),
    result(315, "Edit"),
    use(320, "Bash"),
    result(350, "Bash", true),
    user(351, "Look around", { isSidechain: true }),
    user(352, "This session is continued", { isCompactSummary: true }),
    said(360),
    user(400, "<task-notification>done</task-notification>"),
    said(410),
    user(
      500,
      "<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>12</command-args>",
    ),
    user(500.5, "The skill's text", { isMeta: true }),
    use(520, "Bash"),
    user(530, [{ type: "text", text: "[Request interrupted by user]" }]),
    user(600, "Add a button"),
    use(610, "Bash"),
  ];
  const { turns, skipped } = turnsInTranscript(
    `${jsonLines(lines)}{"torn`.split("\n"),
    "s",
  );
  assert.deepEqual(
    turns.map((
      turn,
    ) => [turn.summary, turn.seconds, turn.wait_seconds, turn.tool_calls, turn.errors, turn.stop_reason]),
    [
      ["Fix the login crash", 50, 300, 2, 1, "stop"],
      ["/review 12", 20, 0, 0, 0, "interrupt"],
    ],
  );
  assert.deepEqual([turns[0].model, skipped], ["claude-opus-4-5", 1]);
});

Deno.test("import takes each turn once, from whichever sources hold it", async () => {
  await using ground = await playground();
  const id = (await seed(ground, madeTurns([{ session: "s1", started_at: time(0.3) }]))).slice(-16);
  const inSession = (sessionId: string) => (line: object) => ({ ...line, sessionId, cwd: ground.project });
  const transcript = [user(0, "Fix the login crash"), said(60), user(100, "Write the docs"), said(130)];
  const v2 = {
    session_id: "s2",
    runner_kind: "main",
    classification: "test",
    wall_seconds: 500,
    tool_calls: 2,
    span_until_last_event_seconds: 80,
  };
  const v1 = { session_id: "s3", classification: "debug", duration_seconds: 44, unknown: true };
  const old = "~/.claude/plugins/data/claude-eta-market";
  ground.write({
    "~/.claude/projects/p/s1.jsonl": jsonLines(transcript.map(inSession("s1"))).trimEnd(),
    "~/.claude/projects/p/resumed.jsonl": jsonLines(transcript.slice(0, 2).map(inSession("resumed"))),
    [`${old}/projects/${id}/meta.json`]: { display_name: "project", legacy_slug: "old-name" },
    [`${old}/projects/${id}/completed/s2__main.jsonl`]: jsonLines([
      { ...v2, turn_id: "seen", session_id: "s1", started_at: time(101) },
      {
        ...v2,
        turn_id: "a",
        started_at: time(1000),
        transcript_duration_seconds: 90,
        prompt_summary: "use API_KEY=abc123def456",
      },
      { ...v2, turn_id: "b", started_at: time(2000), transcript_duration_seconds: 70 },
      { ...v2, turn_id: "both", started_at: time(3000), stop_reason: "migrated" },
      { ...v2, turn_id: "zero", started_at: time(3500), wall_seconds: 0 },
    ]) + '{"torn',
    [`${old}/config/preferences.json`]: { auto_eta: true, auto_eta_explicitly_set: true, community_sharing: true },
    "~/.claude/plugins/claude-eta/data/old-name.json": {
      tasks: [{ ...v1, task_id: "both", timestamp_start: time(3000) }, {
        ...v1,
        task_id: "c",
        timestamp_start: time(4000),
      }, { ...v1, duration_seconds: null }],
    },
    "~/.claude/plugins/claude-eta/data/project.json": { tasks: [{ ...v1, task_id: "d", timestamp_start: time(5000) }] },
    "~/.claude/plugins/claude-eta/data/elsewhere.json": {
      tasks: [{ ...v1, task_id: "e", timestamp_start: time(6000) }],
    },
    "~/.claude/plugins/claude-eta/data/_active.json": "{",
  });
  const sums = (folders: string) => ground.sh(`cd ~/.claude && find ${folders} -type f | sort | xargs cksum`);
  const sources = await sums("plugins projects");

  assert.equal((await report(ground, "import", "--dry-run")).imported, 6);
  const { imported, skipped, unmatched } = await report(ground, "import");
  assert.deepEqual([imported, skipped, unmatched.map(({ project }: { project: string }) => project)], [6, 3, [
    "elsewhere",
  ]]);
  const turns = await report(ground, "history");
  assert.deepEqual(turns.map(({ seconds }: { seconds: number }) => seconds), [60, 30, 90, 500, 500, 44, 44]);
  assert.equal(turns[2].summary, "use API_KEY=REDACTED");
  assert.deepEqual([(await report(ground, "auto")).mode, (await report(ground, "community")).consent], ["on", false]);

  const stored = await sums("claudetto");
  assert.equal((await report(ground, "import")).imported, 0);
  assert.deepEqual([await sums("claudetto"), await sums("plugins projects")], [stored, sources]);
});

Deno.test("a folder with nothing to import is an error that says so", async () => {
  await using ground = await playground();
  assert.match((await ground.run(["eta", "import", "nowhere"])).stderr, /nowhere: it is no folder/);
  assert.match((await ground.run(["eta", "import", "."])).stderr, /holds no transcripts and no claude-eta data/);
});
