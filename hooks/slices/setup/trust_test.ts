import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";

Deno.test("a project's loosening holds only while that very value is trusted", async () => {
  await using ground = await playground("repo");
  ground.write({ "notes.txt": "unsaved\n", ".claude/claudetto.jsonc": { slices: { floor: "off", eta: "off" } } });
  const decision = async () => (await ground.bash("rm notes.txt")).decision;
  assert.equal(await decision(), "ask");

  const trusted = await ground.run(["setup", "--trust"]);
  assert.match(trusted.stdout, /its config:\n {2}slices\.floor = "off"\nTrusted\./);
  assert.equal(await decision(), undefined);

  ground.write({ ".claude/claudetto.jsonc": { slices: { floor: "off", trim: "on" } } });
  assert.match((await ground.hook("SessionStart")).notice, /setup --trust`: this project's slices\.trim\./);
  assert.deepEqual(JSON.parse((await ground.run(["setup", "--trust", "--json"])).stdout).settings, [
    { setting: 'slices.floor = "off"', new: false },
    { setting: 'slices.trim = "on"', new: true },
  ]);

  await ground.run(["setup", "--untrust"]);
  assert.equal(await decision(), "ask");
});
