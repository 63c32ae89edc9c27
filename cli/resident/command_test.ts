import assert from "node:assert/strict";
import { subcommandOf } from "../../hooks/kernel/events.ts";
import { builtinCases } from "../../lab/builtin.ts";
import { parseCase, payloadOf } from "../../lab/case.ts";
import { replaySteps } from "../../lab/replay.ts";
import { applySetting, isBuildable, toReal } from "../../scripts/live_case.ts";
import { playground } from "../../testing/playground.ts";
import { startRegistry } from "../../testing/registry.ts";
import { onTheWire, startResident } from "../../testing/resident.ts";
import { payloadFromWire } from "./wire.ts";

const cases = (await builtinCases()).map(({ id, text }) => ({ id, labCase: parseCase(text) }))
  .filter(({ labCase }) => labCase.slices);

function changelogEdit(ground) {
  const tool_input = { file_path: `${ground.project}/CHANGELOG.md`, content: "## Unreleased\n\n- New.\n" };
  return { hook_event_name: "PreToolUse", session_id: "s", cwd: ground.project, tool_name: "Write", tool_input };
}

const decisionOf = ({ content: [{ text }] }) => text && JSON.parse(text).hookSpecificOutput.permissionDecision;

Deno.test("the tool is hidden, and each call sees the config and git as they are now", async () => {
  await using ground = await playground("repo");
  await using server = await startResident(ground.project, ground.env);
  assert.deepEqual(await server.request("tools/list"), { tools: [] });
  assert.equal(decisionOf(await server.hook(changelogEdit(ground))), "ask");
  ground.write({ "~/.claude/claudetto.jsonc": { rules: { "repostate/unreleased": "deny" } } });
  assert.equal(decisionOf(await server.hook(changelogEdit(ground))), "deny");
  await ground.sh("git tag v1.2.0");
  assert.equal(decisionOf(await server.hook(changelogEdit(ground))), "");
});

Deno.test("calls run at once", async () => {
  await using ground = await playground("repo");
  const held = Promise.withResolvers();
  await using registry = startRegistry(() => held.promise);
  await using server = await startResident(ground.project, { ...ground.env, npm_config_registry: registry.url });
  const install = server.hook({ ...changelogEdit(ground), tool_name: "Bash", tool_input: { command: "npm i padz" } });
  const edits = await Promise.all(Array.from({ length: 5 }, () => server.hook(changelogEdit(ground))));
  held.resolve(new Response("", { status: 404 }));
  assert.deepEqual([...edits, await install].map(decisionOf), Array(6).fill("ask"));
});

Deno.test("bad input asks for a guarded call and is an error otherwise, and the server goes on", async () => {
  await using ground = await playground("repo");
  await using server = await startResident(ground.project, ground.env);
  const edit = changelogEdit(ground);
  assert.match((await server.hook({ ...edit, tool_input: "{ torn" })).content[0].text, /"ask".*it is not JSON/);
  assert.match(
    (await server.hook({ ...edit, tool_input: { content: "x".repeat(2 ** 25) } })).content[0].text,
    /"ask".*over 32 MiB/,
  );
  assert.equal((await server.hook({ ...edit, hook_event_name: "Teleport" })).isError, true);
  assert.equal(decisionOf(await server.hook(edit)), "ask");
});

Deno.test("every lab case gives its answers when its payloads come as the resident's do", async () => {
  for (const { id, labCase } of cases) {
    const steps = labCase.steps.map((step) => ({
      ...step,
      payload: payloadFromWire(onTheWire(payloadOf(labCase, step))),
    }));
    const results = await replaySteps({ ...labCase, payload: undefined, steps });
    assert.deepEqual(results.map(({ snapshot }) => snapshot.expect), labCase.steps.map(({ expect }) => expect), id);
  }
});

/** Plays a case in a real project through `connect`'s transport. Digits are masked, since real clocks differ. */
async function answersThrough(labCase, registry, connect) {
  await using ground = await playground(labCase.fixture);
  const { user, project, trusted } = labCase.config ?? {};
  await applySetting(labCase, ground.root, ground.env, 0);
  const real = (value) => toReal(typeof value === "string" ? value : JSON.stringify(value), ground.root);
  ground.write({
    ...user && { "~/.claude/claudetto.jsonc": real(user) },
    ...project && { ".claude/claudetto.jsonc": real(project) },
  });
  if (trusted) {
    ground.world.store.put(`projects/${await ground.world.files.projectId(ground.project)}/trust`, { grants: [] });
  }
  await using transport = await connect(ground, { ...ground.env, npm_config_registry: registry.url });
  const answers = [];
  for (const [i, step] of labCase.steps.entries()) {
    await applySetting(step, ground.root, ground.env, i + 1);
    // A stated fact stands for a server or program that is not here to be asked.
    const stated = Object.keys({ ...labCase.given, ...step.given }).some((key) => !/^(env|packages)\./.test(key));
    if (step.background || stated) continue;
    const text = await transport.send(JSON.parse(real(payloadOf(labCase, step))));
    answers.push(text.replaceAll(ground.root, "").replace(/claudetto-test-\w+/g, "").replace(/\d+/g, "0"));
  }
  return answers;
}

const spawned = (ground, env) => ({
  send: async (payload) =>
    (await ground.run([subcommandOf(payload.hook_event_name)], { stdin: JSON.stringify(payload), env })).stdout,
  [Symbol.dispose]() {},
});

async function resident(ground, env) {
  const server = await startResident(ground.project, env);
  return { ...server, send: async (payload) => (await server.hook(payload)).content[0].text };
}

const setsClock = ({ steps }) => steps.some(({ given }) => given?.["clock.now"]);

Deno.test("every lab case with a real project gives the same answers spawned and resident", async () => {
  await using registry = startRegistry();
  for (const { id, labCase } of cases.filter(({ labCase }) => isBuildable(labCase) && !setsClock(labCase))) {
    const [one, other] = await Promise.all(
      [spawned, resident].map((connect) => answersThrough(labCase, registry, connect)),
    );
    assert.deepEqual(other, one, id);
  }
});
