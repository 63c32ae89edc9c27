import assert from "node:assert/strict";
import * as fc from "fast-check";
import { messagesIn } from "../reports/samples.ts";
import { mayNameLongTime } from "../rules.ts";
import { findClaim } from "./detector.ts";
import { findDurations } from "./durations.ts";

const MESSAGES = messagesIn(
  Deno.readTextFileSync(new URL("../../../../fixtures/eta/claims.jsonl", import.meta.url)),
  "claims",
);

Deno.test("durations are read in digits and words, and a range as its upper end", () => {
  const expected = {
    "45s": 45,
    "1h30m": 5400,
    "1 h 30": 5400,
    "2h15": 8100,
    "1,5 heure": 5400,
    "1,200 seconds": 1200,
    "1½ hours": 5400,
    "twenty-five minutes": 1500,
    "an hour and a half": 5400,
    "two and a half days": 216_000,
    "half an hour": 1800,
    "a couple of weeks": 1_209_600,
    "an hour or two": 7200,
    "3-5 min": 300,
    "between 30 minutes and 2 hours": 7200,
    "1 hour and 10 minutes": 4200,
    "trois quarts d'heure": 2700,
    "une dizaine de minutes": 600,
    "une demi-journee": 43_200,
  };
  for (const [text, seconds] of Object.entries(expected)) {
    assert.deepEqual(findDurations(`(${text})`), [{ start: 1, end: text.length + 1, seconds }], text);
  }
  for (const text of ["a second look", "200 ms", "s3 and h2", "v1.2d", "3 handlers"]) {
    assert.deepEqual(findDurations(text), [], text);
  }
});

Deno.test("no labelled non-claim is taken for a claim, and at most 2% of claims are missed", () => {
  const wrong = MESSAGES.map((message) => ({ ...message, found: findClaim(message.text)?.seconds ?? null }))
    .filter(({ found, claim_seconds }) => found !== claim_seconds);
  assert.ok(MESSAGES.length > 600);
  assert.deepEqual(wrong.filter(({ found }) => found !== null), []);
  assert.ok(wrong.length <= 0.02 * MESSAGES.filter(({ claim_seconds }) => claim_seconds).length, JSON.stringify(wrong));
});

Deno.test("the largest claim is quoted, whatever the line endings and emphasis", () => {
  const message =
    "The parser will take me 20 minutes.\r\n\r\nI'll need **~2\u00a0hours** to ~3 hours for the rest.\r\n";
  assert.deepEqual(findClaim(message), { seconds: 10_800, quote: "I'll need ~2 hours to ~3 hours for the rest." });
});

Deno.test("a claim inside code or a quotation is not the writer's", () => {
  const claim = "I'll need 2 hours.";
  assert.equal(findClaim(claim)?.seconds, 7200);
  for (
    const text of [
      `\`${claim}\``,
      `~~~\n${claim}\n~~~`,
      `> ${claim}`,
      `He wrote "${claim}"`,
      `    ${claim}`,
      `⏱ ${claim}`,
    ]
  ) {
    assert.equal(findClaim(text), undefined, text);
  }
});

Deno.test("any jumble of the grammar's words gives nothing, or a finite duration", async () => {
  const word = fc.constantFrom(
    ..."I'll take 2 1/2 hours a half § ¤ , . | - \n to in min 1h30m é 0 ( : > ` me".split(" "),
  );
  await fc.assert(
    fc.property(
      fc.array(word, { maxLength: 30 }),
      (words) => Number.isFinite(findClaim(words.join(" "))?.seconds ?? 0),
    ),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("the stop hook's quick look lets every claim over ten minutes through", () => {
  const missed = MESSAGES.filter(({ text, claim_seconds }) => claim_seconds! > 600 && !mayNameLongTime(text));
  assert.deepEqual(missed, []);
  assert.ok(!mayNameLongTime("Through the admin page, today's 5 minute check passes in 12 seconds."));
});
