import assert from "node:assert/strict";
import { JEV_KEY, refusal, startJev } from "../../testing/jev.ts";
import { hostWith } from "./host.ts";
import jevPort from "./jev.ts";

const QUICK = { totalMs: 30_000, tries: 3, tryMs: 20_000, backoffMs: 1 };
const ask = (jev, question = { question: "Is it?" }, patience = {}) =>
  jevPort(hostWith({ TYPESAFE_API_KEY: JEV_KEY })).ask(jev.url, "facts", [question], { ...QUICK, ...patience });

Deno.test("429 and 529 are tried three times, and nothing else twice", async () => {
  await using jev = startJev();
  jev.replies.push(refusal(429, "Slow down"), refusal(529, "Overloaded"));
  assert.deepEqual(await ask(jev), [{ yes: 0.95 }]);
  jev.replies.push(refusal(429, "a"), refusal(429, "b"), refusal(429, "c"), refusal(500, "Oops"));
  assert.deepEqual(await ask(jev), { cause: "failed", detail: "the server answered 429 c" });
  assert.deepEqual(await ask(jev), { cause: "failed", detail: "the server answered 500 Oops" });
  assert.equal(jev.requests.length, 7);
});

Deno.test("a server that hangs, or asks for a long wait, is given up on", async () => {
  await using jev = startJev();
  jev.replies.push(null);
  assert.deepEqual(await ask(jev, undefined, { tryMs: 300 }), { cause: "failed", detail: "no answer in 0.3 s" });
  await using busy = startJev();
  busy.replies.push(refusal(429, "Later", { "retry-after": "15" }));
  assert.deepEqual(await ask(busy, undefined, { totalMs: 500 }), { cause: "failed", detail: "no answer in 0.5 s" });
});

Deno.test("a redirect is not followed, and a reply that is no answer is a failure", async () => {
  await using jev = startJev();
  await using other = startJev();
  jev.replies.push(new Response(null, { status: 307, headers: { location: `${other.url}/v1/systemone` } }));
  assert.match((await ask(jev)).detail, /answered 307/);
  assert.equal(other.requests.length, 0);
  const choice = { question: "Which?", options: [{ key: "a" }, { key: "b" }] };
  const answer = (q0) => Response.json({ answers: { q0 } });
  for (
    const [reply, question] of [
      [new Response("<html>")],
      [answer({ noul: 1.5 })],
      [answer({ choice: "c", confidence: 1, probabilities: { a: 0, b: 1 } }), choice],
      [answer({ choice: "a", confidence: 1, probabilities: { a: 1 } }), choice],
    ]
  ) {
    jev.replies.push(reply);
    assert.deepEqual(await ask(jev, question), {
      cause: "failed",
      detail: "the server's reply is not an answer to the question",
    });
  }
});

Deno.test("options are shuffled, numbered ones too", async () => {
  await using jev = startJev();
  const options = Array.from({ length: 30 }, (_, i) => ({ key: String(i), description: i === 7 ? "best" : undefined }));
  const [[first], [second]] = [await ask(jev, { question: "?", options }), await ask(jev, { question: "?", options })];
  assert.deepEqual([first.pick, first.probabilities[0]], ["7", { key: "7", probability: 0.8 }]);
  assert.deepEqual(first, second);
  assert.notDeepEqual(...jev.requests.map(({ questions }) => Object.keys(questions.q0.criteria)));
});
