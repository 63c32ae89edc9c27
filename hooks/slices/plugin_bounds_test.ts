import assert from "node:assert/strict";
import { readFrontMatter } from "../kernel/front_matter.ts";
import { SLICES } from "./list.ts";

const files = await Promise.all(
  SLICES.map(async ({ pluginFiles, optIn }) => (await pluginFiles?.() ?? []).map((file) => ({ ...file, optIn }))),
);
const under = (pattern) =>
  files.flat().filter(({ path }) => pattern.test(path))
    .map(({ path, text, optIn }) => ({ name: pattern.exec(path)[1], optIn, ...readFrontMatter(text) }));
const skills = under(/^skills\/([^/]+)\/SKILL\.md$/);
const agents = under(/^agents\/([^/]+)\.md$/);
const bytes = (text) => new TextEncoder().encode(text).length;

Deno.test("each skill and agent keeps within the bounds on context", () => {
  for (const { name, fields, body, fault } of [...skills, ...agents]) {
    assert.equal(fault, undefined, name);
    assert.equal(fields.name, name);
    assert.ok(fields.description, `${name} has no description`);
    assert.ok(bytes(name + fields.description) <= 300, `${name}'s name and description are over 300 bytes`);
    assert.ok(bytes(body) <= 8192, `${name}'s body is over 8 KB`);
  }
});

Deno.test("only the user invokes a skill, unless they turned on the add-on that offers it to the model", () => {
  const phases = ["specify", "plan", "implement", "review", "merge", "accept", "archive", "rules-creator"];
  assert.deepEqual(phases.filter((name) => !skills.some((skill) => skill.name === name)), []);
  for (const { name, fields } of skills.filter(({ optIn }) => !optIn)) {
    assert.equal(fields["disable-model-invocation"], "true", name);
  }
});

Deno.test("the six agents have their models, turns and tools, and none starts another", () => {
  const rows = agents.map(({ name, fields: { model, effort, maxTurns, tools } }) =>
    [name, model, effort, maxTurns, ...["Write", "Web", "Agent"].filter((tool) => tools.includes(tool))].join(" ")
  );
  assert.deepEqual(rows, [
    "investigator claude-haiku-5-5 medium 31",
    "researcher claude-sonnet-5-5 medium 41 Web",
    "reviewer claude-opus-5-5 high 41",
    "planner claude-opus-5-5 high 41 Write",
    "implementer claude-sonnet-5-5 medium 61 Write",
    "debugger claude-sonnet-5-5 high 61 Write",
  ]);
  for (const { fields } of agents) assert.match(fields.description, /Only on request/);
});
