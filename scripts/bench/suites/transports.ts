/** A harmless Bash call through each transport, beside cc-safety-net. */
import assert from "node:assert/strict";
import { SMALL_HEAP } from "../../../hooks/adapters/own_program.ts";
import { startResident } from "../../../testing/resident.ts";
import { BINARY } from "../../repo.ts";
import { PEER, peerHook } from "../peer.ts";
import { HARMLESS, payloadIn, program, type Subject, type Suite } from "../suite.ts";

const suite: Suite = async (bench) => {
  const ground = await bench.ground("repo");
  const stdin = payloadIn(ground, "PreToolUse", { tool_name: "Bash", tool_input: { command: HARMLESS } });
  const spawned = {
    stdin,
    against: PEER,
    check: (out: string, code: number) => assert.deepEqual([out, code], ["", 0]),
  };

  async function resident(earlier: number): Promise<Subject> {
    const server = await startResident(ground.project, ground.env);
    bench.defer(server[Symbol.asyncDispose]);
    const run = async (): Promise<void> =>
      assert.deepEqual(await server.hook(JSON.parse(stdin)), { content: [{ type: "text", text: "" }] });
    for (let i = 0; i < earlier; i++) await run();
    const peakKb = async (): Promise<number | null> =>
      Deno.build.os === "linux"
        ? Number(/VmHWM:\s*(\d+)/.exec(await Deno.readTextFile(`/proc/${server.pid}/status`))![1])
        : null;
    return {
      name: `resident, after ${earlier.toLocaleString("en-US")} calls`,
      run,
      peakKb,
      against: PEER,
      target: 0.05,
    };
  }

  const bundle = [Deno.execPath(), "run", "-A", "--no-config", SMALL_HEAP, `${BINARY}.bundle/mod.js`, "pre-tool-use"];
  return [
    program(PEER, ground, await peerHook(), spawned),
    program("spawned", ground, [BINARY, "pre-tool-use"], { ...spawned, target: 1 }),
    program("spawned, the bundle on Deno 2", ground, bundle, { ...spawned, target: 0.5 }),
    await resident(10),
    await resident(10_000),
    await resident(100_000),
  ];
};
export default suite;
