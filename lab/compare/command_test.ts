import assert from "node:assert/strict";
import { claudeCode } from "../../scripts/tools.ts";
import { playground } from "../../testing/playground.ts";
import { mockClientEnv, startMockApi } from "../sandbox/run.ts";

Deno.test("two plugins are scored by real Claude Code, under a cost bound", async () => {
  await using ground = await playground();
  for (const name of ["a", "b"]) {
    ground.write({
      [`${name}/.claude-plugin/plugin.json`]: { name },
      [`${name}/evals/greet/prompt.md`]: "Greet me.",
      [`${name}/evals/greet/graders/says.md`]: "---\ntype: regex\npattern: hello\n---\n",
    });
  }
  ground.write({
    "b/hooks/hooks.json": { hooks: { SessionStart: [{ hooks: [{ type: "command", command: "echo Be polite" }] }] } },
    "claude": `#!/bin/sh\necho "$*" >> calls; exec '${await claudeCode()}' "$@"`,
  });
  await ground.sh("chmod +x claude");
  await using api = startMockApi([{ match: "Be polite", text: "hello", repeat: 5 }]);
  const compare = (...more: string[]) =>
    ground.run(["lab", "compare", "a", "b", "--claude", "claude", "--trust-plugin", "--runs", "1", ...more], {
      env: mockClientEnv({ home: ground.home, project: ground.project }, api.url),
    });

  const { code, stdout } = await compare();
  assert.match(stdout, /Gain over no plugin +0.00 +1.00[^]*b scored better: 1.00 against 0.00.\n$/);
  assert.equal(code, 0);
  const cut = await compare("--max-cost-usd=0.0001", "--json");
  assert.deepEqual([cut.code, JSON.parse(cut.stdout).better], [1, null]);
  assert.deepEqual(ground.read("calls").match(/(?<=--max-cost-usd.)\S+/g), ["5", "5", "0.0001", "0.0001"]);
});
