import assert from "node:assert/strict";
import { Validator } from "@cfworker/json-schema";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { on } from "../slice.ts";
import { openScope } from "./load.ts";
import { amount, choice, option, text, texts, TRUSTED } from "./option.ts";
import { parseLayer } from "./parse.ts";
import { trustRequests } from "./review.ts";
import { asJsonSchema, configSchema } from "./schema.ts";
import { grantTrust, revokeTrust } from "./trust.ts";

const options = {
  most: amount(4, ""),
  mode: choice(["quiet", "loud"], ""),
  program: text("", "", TRUSTED),
  paths: texts(["a"], "", { adds: true }),
  jobs: option(
    { type: "array", items: { type: "object", properties: { run: { type: "string" } }, required: ["run"] } },
    [],
    "",
  ),
};
const ASKS = { id: "git/clean", outcome: "ask" };
const DENIES = { id: "git/wipe", outcome: "deny" };
const OPT_IN = { id: "shy/rule", outcome: "ask", optIn: true };
const SLICES = [
  { name: "guards", options, handlers: [on("PreToolUse", { phase: "check" })], rules: () => [ASKS, DENIES, OPT_IN] },
  { name: "notes" },
  { name: "runner", optIn: true, needsTrust: true },
];

const open = (ground, dir = ground.project) => openScope(ground.world, SLICES, dir);
const levels = ({ config }) => [ASKS, DENIES, OPT_IN].map((rule) => config.level(rule, "guards"));

Deno.test("the most exact setting wins: a rule, its category, then its slice", async () => {
  await using ground = await playground();
  assert.deepEqual(levels(await open(ground)), ["on", "on", "off"]);
  ground.write({ "~/.claude/claudetto.jsonc": { slices: { guards: "deny" }, rules: { "git/wipe": "ask" } } });
  assert.deepEqual(levels(await open(ground)), ["deny", "ask", "off"]);
  ground.write({ "~/.claude/claudetto.jsonc": { rules: { "git/*": "off", "git/wipe": "on", "shy/rule": "on" } } });
  assert.deepEqual(levels(await open(ground)), ["off", "on", "on"]);
});

Deno.test("a project tightens and sets preferences at once, and needs trust for the rest", async () => {
  await using ground = await playground("repo");
  const project = {
    slices: { guards: "off", notes: "off", runner: "on" },
    rules: { "git/clean": "deny", "git/wipe": "ask", "shy/rule": "ask" },
    guards: { most: 9, program: "make", paths: ["b"] },
  };
  const state = (
    scope,
  ) => [SLICES.map(({ name }) => scope.config.isOn(name)), levels(scope), scope.config.values(options).program];
  ground.write({ ".claude/claudetto.jsonc": project });
  const before = await open(ground);
  assert.deepEqual(state(before), [[true, false, false], ["deny", "on", "ask"], ""]);
  assert.deepEqual(before.config.values(options), { most: 9, mode: "quiet", program: "", paths: ["a", "b"], jobs: [] });
  assert.deepEqual(before.config.withheld(options), { program: "make" });
  const requests = await trustRequests(before);
  assert.deepEqual(requests.map(({ key }) => key), ["guards", "runner", "git/wipe", "program"]);

  await grantTrust(before, requests);
  assert.deepEqual(state(await open(ground)), [[false, false, true], ["deny", "ask", "ask"], "make"]);

  ground.write({ ".claude/claudetto.jsonc": { ...project, guards: { most: 1, program: "evil" } } });
  assert.deepEqual(state(await open(ground)), [[false, false, true], ["deny", "ask", "ask"], ""]);

  await revokeTrust(before);
  assert.equal(await (await open(ground)).config.trusted(), false);
});

Deno.test("a worktree shares its repository's trust, and a folder that only claims to be one does not", async () => {
  await using ground = await playground("repo");
  await ground.sh("git worktree add -q ../linked; mkdir ../fake; cp ../linked/.git ../fake/.git");
  const idOf = (name) => ground.world.files.projectId(`${ground.home}/${name}`);
  assert.equal(await idOf("project/src"), (await ground.sh(`printf %s "$PWD" | sha256sum`)).slice(0, 16));
  assert.equal(await idOf("linked"), await idOf("project"));
  assert.notEqual(await idOf("fake"), await idOf("project"));
});

Deno.test("a file as people save it reads like a clean one", async () => {
  await using ground = await playground();
  ground.write({ "~/.claude/claudetto.jsonc": '\ufeff// Mine\r\n{\r\n\r\n"Rules": { "Git/Clean": "OFF", },\r\n}\r\n' });
  const scope = await open(ground);
  assert.deepEqual([levels(scope)[0], scope.config.problems], ["off", []]);
  assert.deepEqual(parseLayer("f", "// Nothing yet\n", SLICES), { layer: {}, problems: [] });
});

Deno.test("a broken file sets nothing, and is named with its line and cause", () => {
  for (
    const [text, cause] of [
      ['{\n"rules": {}\n"slices": {}\n}', "line 3: comma expected"],
      ['{\n"rules": {\n"a/b": "never"}}', 'line 3: rules.a/b must be one of "off", "on", "ask", "deny"'],
      ['{"guards": {\n"most": -1}}', "line 2: guards.most must be at least 0"],
      ['{"guards": {"jobs": [\n\n{}]}}', 'line 3: guards.jobs.0 must have "run"'],
      ["[]", "line 1: it is not an object"],
      ["[".repeat(100_000), "line 1: it is nested too deeply"],
    ]
  ) {
    assert.deepEqual(parseLayer("f", text, SLICES), {
      layer: {},
      problems: [`Cannot use f, ${cause}. Defaults hold in its place.`],
    });
  }
});

Deno.test("an unknown key is reported, and the rest holds", () => {
  assert.deepEqual(parseLayer("f", '{"guards": {"most": 2,\n"mots": 3}}', SLICES), {
    layer: { guards: { most: 2 } },
    problems: ["f, line 2: `guards.mots` is no setting."],
  });
});

Deno.test("claudetto and an editor's validator accept the same files", async () => {
  const validator = new Validator(asJsonSchema(configSchema(SLICES)), "7");
  const value = fc.oneof(
    fc.constantFrom("off", "loud", 3, -1, 1.5, ["a"], [{ run: "x" }], [{}]),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const section = fc.dictionary(fc.constantFrom(...Object.keys(options), "notes", "a/b"), value, { maxKeys: 2 });
  const file = fc.dictionary(fc.constantFrom("slices", "rules", "guards", "other"), fc.oneof(section, value), {
    maxKeys: 2,
  });
  await fc.assert(
    fc.property(file.map((value) => JSON.stringify(value)), (text) => {
      assert.equal(parseLayer("f", text, SLICES).problems.length === 0, validator.validate(JSON.parse(text)).valid);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("a number in quotes is that number", () => {
  assert.deepEqual(parseLayer("f", '{"guards": {"most": "7"}}', SLICES).layer, { guards: { most: 7 } });
  assert.match(parseLayer("f", '{"guards": {"most": "true"}}', SLICES).problems[0], /guards.most must be a/);
});

Deno.test("a project needs trust to silence a firm notice, but not another", async () => {
  await using ground = await playground("repo");
  ground.write({ ".claude/claudetto.jsonc": { rules: { "notes/*": "off" } } });
  const { config } = await open(ground);
  const level = (firm) => config.level({ id: "notes/paused", outcome: "notice", firm }, "notes");
  assert.deepEqual([level(true), level(false)], ["on", "off"]);
});
