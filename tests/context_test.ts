/** What the default slices add to an ordinary session in real Claude Code. */
import assert from "node:assert/strict";
import { madeTurns, seed, times } from "../testing/eta.ts";
import { installInPlace, playInClient } from "../testing/install.ts";
import { playground } from "../testing/playground.ts";

/** Cautious: English prose runs to about four. */
const CHARS_PER_TOKEN = 3.5;
const VERBS = ["Fix", "Test", "Refactor", "Document", "Review", "Add", "Explain"];

const call = (name, input) => ({ tool_use: { name, input } });
const file_path = "$CWD/src/app.ts";
const WORK = [
  call("Read", { file_path }),
  call("Edit", { file_path, old_string: '"hi"', new_string: '"hello"' }),
  call("Write", { file_path: "$CWD/scratch.txt", content: "A note.\n" }),
  call("Bash", { command: "rm scratch.txt && git commit -qam 'Greet in full'" }),
  { text: "Done." },
];

/** The tokens of the first request and of the work after it, and what hooks said. */
async function session(prepare) {
  await using ground = await playground("repo");
  await prepare(ground);
  const run = await playInClient(ground, { allow: ["Read", "Edit", "Write", "Bash"], turns: WORK });
  assert.deepEqual(run.calls.filter(({ isError }) => isError), []);
  const [first, last] = [run.requests[0], run.requests.at(-1)]
    .map(({ text, system, body }) => (text + system + JSON.stringify(body.tools)).length / CHARS_PER_TOKEN);
  const answers = run.hooks.filter(({ stdout }) => stdout).map(({ event, stdout }) => ({
    event,
    ...JSON.parse(stdout),
  }));
  const onPrompt = answers.find(({ event }) => event === "UserPromptSubmit")?.hookSpecificOutput.additionalContext;
  const prompt = onPrompt ? `UserPromptSubmit hook additional context: ${onPrompt}`.length / CHARS_PER_TOKEN : 0;
  const notices = answers.flatMap(({ systemMessage }) => systemMessage ?? []);
  return { start: first - prompt, prompt, work: Math.round(last - first), notices };
}

Deno.test("under 300 tokens at the start, under 60 a prompt, none for a harmless call, and one notice", async () => {
  const history = madeTurns(times(200, (i) => ({ prompt: `${VERBS[i % 7]} the part`, seconds: 5 + (i * 7919) % 600 })));
  const without = await session(() => {});
  for (const turns of [[], history]) {
    const { start, prompt, work, notices } = await session(async (ground) => {
      await installInPlace(ground);
      await seed(ground, turns);
    });
    assert.ok(start - without.start < 300, `${start - without.start} tokens at the start`);
    assert.ok(prompt > 0 && prompt < 60, `${prompt} tokens a prompt`);
    assert.equal(work, without.work);
    assert.match(notices.join("\n"), /^claudetto [\d.]+ \(\w+\)$/);
  }
});
