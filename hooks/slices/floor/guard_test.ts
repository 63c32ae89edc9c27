import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";

Deno.test("through the binary, a harmless command starts no git, and many deletes share one status", async () => {
  await using ground = await playground("unsaved_files");
  const trace = `${ground.root}/git.trace`;
  const started = async (command) => {
    Deno.writeTextFileSync(trace, "");
    const fields = { tool_name: "Bash", tool_input: { command } };
    const { decision } = await ground.hook("PreToolUse", fields, { env: { GIT_TRACE: trace } });
    return [decision, Deno.readTextFileSync(trace).match(/(?<=built-in: git )\S+/g)];
  };
  assert.deepEqual(await started("npm test > /tmp/run.log; rm -rf node_modules; echo a > new.txt"), [undefined, null]);
  assert.deepEqual(await started("rm -r docs; rm src/*.ts; date > ideas.md"), ["ask", ["status"]]);
});

Deno.test("through the binary, what one hook process remembers as the agent's own holds in the next", async () => {
  await using ground = await playground("unsaved_files");
  const call = { tool_name: "Bash", tool_input: { command: "date > trial.txt" }, tool_use_id: "toolu_1" };
  await ground.hook("PreToolUse", call);
  ground.write({ "trial.txt": "today" });
  assert.equal((await ground.bash("rm trial.txt")).decision, "ask");
  await ground.hook("PostToolUse", call);
  assert.equal((await ground.bash("rm trial.txt")).decision, undefined);
});
