import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { BINARY, playground } from "../../../testing/playground.ts";
import { subcommandOf } from "../../kernel/events.ts";
import { agentsMd } from "./slice.ts";

async function play(ground, scenario) {
  ground.write({ "~/.claude/claudetto.jsonc": { slices: { "agents-md": "on" } } });
  const hooks = agentsMd.handlers
    .map(({ event }) => [event, [{ hooks: [{ type: "command", command: BINARY, args: [subcommandOf(event)] }] }]]);
  const settings = { ...await agentsMd.settings(), hooks: Object.fromEntries(hooks) };
  const folders = { claude: await claudeCode(), home: ground.home, project: ground.project };
  return await runScenario({ settings, turns: [], ...scenario }, folders);
}

const marksIn = (request) => request.text.match(/MARK_\w+/g) ?? [];
const read = (path) => ({ name: "Read", input: { file_path: `$CWD/${path}` } });

Deno.test("in real Claude Code, each file reaches each context once, through a resume and a compaction", async () => {
  await using ground = await playground("repo");
  ground.write({
    "AGENTS.md": `MARK_root\n${"A rule that fills the file.\n".repeat(450)}MARK_end\n`,
    "pkg/AGENTS.md": "MARK_pkg",
    "lib/AGENTS.md": "MARK_lib",
    "lib/CLAUDE.md": "@AGENTS.md",
    ...Object.fromEntries(["pkg/a.ts", "pkg/b.ts", "pkg/c.ts", "lib/a.ts"].map((name) => [name, "// code\n"])),
  });
  const task = { subagent_type: "general-purpose", description: "Look", prompt: "SUBTASK", run_in_background: false };
  const first = await play(ground, {
    allow: ["Read", "Agent"],
    turns: [
      { tool_use: [read("pkg/a.ts"), read("pkg/b.ts")] },
      { tool_use: [read("pkg/c.ts"), read("lib/a.ts")] },
      { tool_use: { name: "Agent", input: task } },
    ],
  });
  const all = ["MARK_root", "MARK_end", "MARK_pkg", "MARK_lib"];
  assert.deepEqual(marksIn(first.requests[0]), ["MARK_root", "MARK_end"]);
  assert.equal(first.requests[0].text.split("A rule that fills the file.").length - 1, 450);
  assert.deepEqual(marksIn(first.requests[3]), ["MARK_root"]);
  assert.match(first.requests[3].text, /Before you go on, read the rest of `.*\/AGENTS\.md`/);
  assert.deepEqual(marksIn(first.requests.at(-1)), all);

  assert.deepEqual(marksIn((await play(ground, { args: ["--continue"] })).requests.at(-1)), all);
  await play(ground, { args: ["--continue"], prompt: "/compact", turns: [{ text: "A summary." }] });
  const after = await play(ground, { args: ["--continue"], allow: ["Read"], turns: [{ tool_use: read("pkg/a.ts") }] });
  assert.deepEqual(marksIn(after.requests.at(-1)).filter((mark) => mark !== "MARK_lib"), ["MARK_root", "MARK_pkg"]);
});

Deno.test("an AGENTS.md gives the model just what the same text gives as a CLAUDE.md", async () => {
  const text =
    "---\nkey: MARK_front\n---\nMARK_root @a.md#part and @b.md, and `@c.md` (@d.md) **@e.md** @two\\ words.md " +
    "me@f.md @~/outside.md @hop1.md @g.png @missing.md\n\n```\n@h.md\n```\n\n<!-- MARK_comment @i.md -->\n\n- @j.md\n\n" +
    "Text <!-- MARK_inline --> and @k.md.\n\n| a |\n|---|\n| @l.md |\n\n    @m.md\n\n> @n.md\n";
  const marks = [];
  for (const name of ["CLAUDE.md", "AGENTS.md"]) {
    await using ground = await playground();
    ground.write({ [name]: text, "two words.md": "MARK_words", "g.png": "MARK_g", "~/outside.md": "MARK_outside" });
    for (const letter of "abcdefhijklmn") ground.write({ [`${letter}.md`]: `MARK_${letter}` });
    for (let hop = 1; hop < 7; hop++) ground.write({ [`hop${hop}.md`]: `MARK_hop${hop} @hop${hop + 1}.md` });
    marks.push(marksIn((await play(ground, {})).requests[0]));
  }
  assert.ok(marks[0].includes("MARK_hop4"));
  assert.deepEqual(marks[1], marks[0]);
});
