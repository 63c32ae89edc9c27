/** The time that hooks add to a tool call inside real Claude Code: from one API request to the next, less that with none. */
import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import type { Playground } from "../../../testing/playground.ts";
import { claudeCode } from "../../tools.ts";
import { median } from "../measure.ts";
import { PEER, peerHook } from "../peer.ts";
import type { Subject, Suite } from "../suite.ts";

const CALLS = 50;
const NONE = "no hooks";

const suite: Suite = async (bench) => {
  const claude = await claudeCode();
  const turns = [{ tool_use: { name: "Bash", input: { command: "true" } }, repeat: CALLS }, { text: "Done." }];

  async function session(name: string, install: (ground: Playground) => unknown, rest: object): Promise<Subject> {
    const ground = await bench.ground("repo");
    await install(ground);
    const run = async (): Promise<{ ms: number }> => {
      const { requests, calls, hooks } = await runScenario({ turns, allow: ["Bash"] }, { claude, ...ground });
      assert.equal(calls.filter(({ denied }) => !denied).length, CALLS);
      assert.equal(hooks.length >= CALLS, name !== NONE);
      return { ms: median(requests.slice(1).map(({ at }, i) => at - requests[i].at)) };
    };
    return { name, run, runs: 9, ...rest };
  }

  const [command, ...args] = await peerHook();
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command, args }] }] };
  const added = { minus: NONE, against: PEER };
  return [
    await session(NONE, () => {}, { against: NONE }),
    await session(PEER, (ground) => ground.write({ "~/.claude/settings.json": { hooks } }), added),
    await session("all our hooks, spawned", (ground) => ground.run(["setup", "--apply"]), added),
    await session("all our hooks, resident", (ground) => ground.run(["setup", "--apply", "--resident"]), {
      ...added,
      target: 1 / 8,
    }),
  ];
};
export default suite;
