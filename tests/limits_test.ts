import assert from "node:assert/strict";
import { trialsIn } from "../testing/at_limits.ts";
import { BINARY, playground } from "../testing/playground.ts";

/** 20 s of processor time, and 1 GB of data, of which Deno 2 reserves over half at its start. */
const CAPS = "ulimit -t 20 -d 1000000";

Deno.test("under a cap on memory and time, input at a limit is served and input past it is refused", async (t) => {
  await using ground = await playground("repo");
  for (const { name, args, stdin = "", files = {}, shows } of trialsIn(ground)) {
    await t.step(name, async () => {
      ground.write({ ...files, "~/stdin": stdin });
      const run = `(${CAPS}; exec '${BINARY}' ${args.join(" ")} <~/stdin) 2>&1 || [ $? = 1 ] || echo crashed`;
      const printed = await ground.sh(`${run}; git clean -qfdx; rm -rf ~/.claude`);
      assert.match(printed.slice(-20_000), shows);
      assert.doesNotMatch(printed, /crashed|skipped|Maximum call stack|\n +at /);
    });
  }
});
