import assert from "node:assert/strict";
import { madeTurns, times } from "../../../../testing/eta.ts";
import { learnTurn, nothingLearnt } from "../model/summary.ts";
import { autoEtaRange, type Occasion } from "./auto_eta.ts";
import { isSmallTalk, shareMostWords, topicWords, turnsAutoEtaOff } from "./intent.ts";
import { foldPrompt, readPrompt } from "./read.ts";

Deno.test("a prompt's category comes from whole words, in English and French", () => {
  const expected = {
    bugfix: ["FIX the login", "it crashed", "Corrige l'erreur", "fix the readme", "add a fix", "/fix_issue 12"],
    test: ["fix the failing tests", "écris des tests", "raise coverage"],
    debug: ["investigate the error", "Débogue ça"],
    refactor: ["renaming the module broke it", "simplifie la boucle"],
    docs: ["update the README", "add comments"],
    config: ["fix the eslint config", "bump the dependencies", "why is CI slow"],
    review: ["look at this PR", "/team:code-review", "relis ma branche"],
    feature: ["Ajoute un bouton", "créer une page", "implementing search"],
    other: [
      "prefix the address",
      "the latest special news",
      "comment ça marche ?",
      "prends celui-ci",
      "call test_user",
      "",
    ],
  };
  for (const [category, prompts] of Object.entries(expected)) {
    for (const prompt of prompts) assert.equal(readPrompt(prompt).category, category, prompt);
  }
});

Deno.test("a secret is masked before the summary is cut", () => {
  const { summary } = readPrompt(`${"x".repeat(60)} ghp_${"a1".repeat(18)} and more`);
  assert.equal(summary, `${"x".repeat(60)} REDACTED and more`);
});

Deno.test("only a plain order turns auto-ETA off", () => {
  for (
    const prompt of ["Stop auto-eta", "please disable the auto ETA, thanks", "Arrête l'auto-ETA", "turn auto-eta off"]
  ) {
    assert.ok(turnsAutoEtaOff(foldPrompt(prompt)), prompt);
  }
  for (
    const prompt of [
      "stop auto-eta from crashing",
      "add a flag to disable auto-eta",
      "don't stop auto-eta",
      "stop auto-eta in eta.ts",
    ]
  ) {
    assert.ok(!turnsAutoEtaOff(foldPrompt(prompt)), prompt);
  }
});

Deno.test("small talk and shared topics are told from new work", () => {
  assert.ok(isSmallTalk("thanks so much, that looks great!"));
  assert.ok(!isSmallTalk("thanks, now delete the cache"));
  const share = (a: string, b: string) => shareMostWords(topicWords(a), topicWords(b));
  assert.ok(share("fix the login bug in auth", "please fix the auth login bug quickly"));
  assert.ok(!share("fix the login bug", "fix the signup bug"));
});

Deno.test("the ETA line needs each of its conditions", () => {
  const learnt = (made: object[]) => madeTurns(made).reduce(learnTurn, nothingLearnt());
  const steady = (count: number, more = {}) => learnt(times(count, () => more));
  const volatile = learnt(times(10, (i) => ({ seconds: [10, 60, 600][i % 3] })));
  const usual: Occasion = {
    folded: "fix the crash in the export",
    category: "bugfix",
    estimate: { p50: 60, p80: 180 },
    startsWorkItem: true,
  };
  const range = (state = steady(10), setting: boolean | null = null, change: Partial<Occasion> = {}) =>
    autoEtaRange(state, setting, { ...usual, ...change });

  assert.deepEqual(range(), [60, 180]);
  assert.deepEqual(range(steady(5), true), [60, 180]);
  assert.deepEqual(range(steady(5), true, { category: "other" }), [60, 180]);
  assert.deepEqual(range(steady(10), null, { folded: "/fix" }), [60, 180]);
  assert.deepEqual(range(volatile, true), [40, 270]);
  const silent = {
    off: range(steady(10), false),
    "unset, under 10 turns": range(steady(9)),
    "unset, volatile": range(volatile),
    "unset, other": range(steady(10), null, { category: "other" }),
    "under 5 turns": range(steady(4), true),
    short: range(steady(10), true, { folded: "fix it" }),
    "small talk": range(steady(10), true, { folded: "thank you very much, great" }),
    "same work": range(steady(10), true, { startsWorkItem: false }),
    wide: range(steady(10), true, { estimate: { p50: 60, p80: 301 } }),
    "wide once widened": range(volatile, true, { estimate: { p50: 60, p80: 240 } }),
    overrun: range(steady(10, { estimate: { p50: 10, p80: 20 } }), true),
  };
  for (const [name, found] of Object.entries(silent)) assert.equal(found, undefined, name);
});
