import assert from "node:assert/strict";
import { Validator } from "@cfworker/json-schema";
import { TESTED_CLIENT } from "../../hooks/kernel/client.ts";
import { BINARY, playground } from "../../testing/playground.ts";
import { HOOK_EVENTS } from "../hook/contract.ts";
import { settingsSchemas } from "./schemas.ts";

Deno.test("the published types become schemas that tell the two kinds of settings apart", async () => {
  await using ground = await playground();
  // npm needs this machine's own settings to reach its registry.
  const args = ["lab", "schema", "--out", "out", "--version", TESTED_CLIENT];
  const env = { CLAUDE_CONFIG_DIR: `${ground.home}/.claude`, CLAUDETTO_DATA: ground.data };
  assert.ok((await new Deno.Command(BINARY, { args, cwd: ground.project, env, stderr: "inherit" }).output()).success);
  const [ordinary, managed] = ["settings", "managed-settings"]
    .map((name) => JSON.parse(ground.read(`out/claude-code-${name}.json`)));
  const fits = (value: object) => [ordinary, managed].map((schema) => new Validator(schema, "7").validate(value).valid);

  const groups = [{ hooks: [{ type: "command", command: "true" }] }];
  assert.deepEqual(fits({ hooks: { Stop: groups } }), [true, true]);
  assert.deepEqual(fits({ hooks: { stop: groups } }), [false, false]);
  assert.deepEqual(fits({ allowManagedHooksOnly: true }), [false, true]);
  assert.deepEqual(fits({ claudeMd: "x", deniedModels: [], strictKnownMarketplaces: [] }), [false, true]);
  assert.deepEqual(fits({ availableModels: ["opus"], prependPlugins: [], forceLoginOrgUUID: "x", spellcheck: {} }), [
    true,
    true,
  ]);
  assert.deepEqual(ordinary.properties.hooks.propertyNames.enum.sort(), HOOK_EVENTS.toSorted());
});

Deno.test("references are followed eight deep, and a cycle ends", () => {
  const ref = (name: string | number) => ({ $ref: `#/definitions/${name}` });
  const chain = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [n, { items: ref(n + 1) }]));
  const Settings = { properties: { deep: ref(0), loop: ref("Loop") } };
  const schemas = settingsSchemas(
    { ...chain, Settings, Loop: { items: ref("Loop") }, HookEvent: { enum: [] } },
    "1.0.0",
  );
  const { deep, loop } = schemas["claude-code-settings.json"].properties as Record<string, object>;
  assert.deepEqual(loop, { items: {} });
  assert.equal(JSON.stringify(deep), `${'{"items":'.repeat(8)}{}${"}".repeat(8)}`);
});
