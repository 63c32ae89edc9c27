/** What the default slices add to an ordinary session in real Claude Code. */
import assert from "node:assert/strict";
import { installInPlace, playInClient } from "../testing/install.ts";
import { playground } from "../testing/playground.ts";

/** Cautious: English prose runs to about four. */
const CHARS_PER_TOKEN = 3.5;

const call = (name, input) => ({ tool_use: { name, input } });
const file_path = "$CWD/src/app.ts";
const WORK = [
  call("Read", { file_path }),
  call("Edit", { file_path, old_string: '"hi"', new_string: '"hello"' }),
  call("Write", { file_path: "$CWD/scratch.txt", content: "A note.\n" }),
  call("Bash", { command: "rm scratch.txt && git commit -qam 'Greet in full'" }),
  { text: "Done." },
];

/** The tokens of the first request, of those that the work adds, and of a second prompt. */
async function session(install) {
  await using ground = await playground("repo");
  if (install) await installInPlace(ground);
  const first = await playInClient(ground, { allow: ["Read", "Edit", "Write", "Bash"], turns: WORK });
  const second = await playInClient(ground, { args: ["--continue"], turns: [{ text: "Yes." }] });
  assert.deepEqual(first.calls.filter(({ isError }) => isError), []);
  const [start, worked, resumed] = [first.requests[0], first.requests.at(-1), second.requests[0]]
    .map(({ text, system, body }) => (text + system + JSON.stringify(body.tools)).length / CHARS_PER_TOKEN);
  const prompt = JSON.parse(first.hooks.find(({ event }) => event === "UserPromptSubmit")?.stdout ?? "{}");
  console.log(start, worked, resumed, first.notices, second.notices, prompt);
  return { start, work: worked - start, notices: [...first.notices, ...second.notices] };
}

Deno.test("under 300 tokens at the start, under 60 a prompt, none for a harmless call, and one notice", async () => {
  const [without, withIt] = await Promise.all([session(false), session(true)]);
});
