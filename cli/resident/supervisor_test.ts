import assert from "node:assert/strict";
import { supervise } from "./supervisor.ts";

function supervisor(module = "../../fixtures/workers/unruly.ts") {
  const { serve, close } = supervise({
    spawn: () => new Worker(import.meta.resolve(module), { type: "module" }),
    limitMs: ({ wire }) => wire.act ? 3000 : 60_000,
    stallMs: 1000,
  });
  return { call: (act, event = "PreToolUse") => serve({ event, wire: { act } }), [Symbol.dispose]: close };
}

const reasonOf = ({ answer }) => answer.hookSpecificOutput.permissionDecisionReason;

Deno.test("a tight loop costs only its own call, which asks", async () => {
  using thread = supervisor();
  const before = await thread.call();
  const [spun, queued] = await Promise.all([thread.call("spin"), thread.call()]);
  assert.match(reasonOf(spun), /Cannot serve PreToolUse: no answer in 3 s/);
  assert.notEqual(queued.answer.thread, before.answer.thread);
  assert.deepEqual(await thread.call(), queued);
});

Deno.test("a call that waits holds up no other", async () => {
  using thread = supervisor();
  const waiting = thread.call("wait", "Stop");
  assert.ok((await Promise.race([waiting, thread.call()])).answer.thread);
  assert.deepEqual(await waiting, { failure: "Cannot serve Stop: no answer in 3 s." });
});

Deno.test("a thread that crashes fails its call, and is replaced", async () => {
  using thread = supervisor();
  const before = await thread.call();
  assert.match(reasonOf(await thread.call("crash")), /out of the blue/);
  assert.notEqual((await thread.call()).answer.thread, before.answer.thread);
});

Deno.test("a thread that cannot start fails each call at once", async () => {
  using thread = supervisor("./missing.ts");
  for (const _ of [1, 2]) assert.match(reasonOf(await thread.call()), /Module not found/);
});
