import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { JEV_KEY, refusal, startJev } from "../../../testing/jev.ts";
import { BINARY, playground } from "../../../testing/playground.ts";

const TOOL = "mcp__plugin_claudetto_decide__second_opinion";

Deno.test("in real Claude Code, the tool answers, and Haiku stands in for a Jev that does not", async () => {
  await using ground = await playground("repo");
  await using jev = startJev();
  jev.replies.push(refusal(402, "No credit"));
  ground.write({ "~/.claude/claudetto.jsonc": { slices: { decide: "on" }, decide: { url: jev.url } } });
  const plugin = `${ground.root}/plugin`;
  await ground.run(["setup", "--plugin", plugin, "--binary", BINARY]);
  const ask = (question) => ({ tool_use: { name: TOOL, input: { question } } });
  const run = await runScenario({
    plugin_dirs: [plugin],
    allow: [TOOL],
    env: { TYPESAFE_API_KEY: JEV_KEY },
    turns: [
      ask("Is 91 prime?"),
      { match: "Give yes or no", text: "No: 7 times 13." },
      ask("Is 97 prime?"),
      ask(" "),
      { text: "Done." },
    ],
  }, { claude: await claudeCode(), home: ground.home, project: ground.project, config: `${ground.home}/.claude` });

  assert.match(
    run.requests.at(-1).text,
    /\(no-balance\).*\nThis is Haiku's view, not Jev's.*\nNo: 7 times 13\.[^]*P\(yes\) = 0\.95[^]*`question` is missing/,
  );
  const fallbacks = run.requests.filter(({ text }) => text.includes("Give yes or no"));
  assert.deepEqual(fallbacks.map(({ body }) => /haiku/.test(body.model)), [true]);
  assert.equal(jev.requests.length, 2);
});
