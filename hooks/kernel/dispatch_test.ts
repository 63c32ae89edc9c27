import assert from "node:assert/strict";
import { configFrom } from "./config/config.ts";
import { dispatch } from "./dispatch.ts";
import { ask, block, context, deny, notice, rewrite } from "./finding.ts";
import { memoryStore } from "./memory_store.ts";
import { judge, rule } from "./rule.ts";
import { projectAt } from "./scope.ts";
import { on } from "./slice.ts";
import { forOneEvent, withStore, worldOver } from "./world.ts";

const BASH = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } };
const never = () => new Promise(() => {});
const fail = () => {
  throw new Error("the disk is on fire");
};
const guard = (run, more = {}) => on("PreToolUse", { phase: "check", run, ...more });
const ruleOf = (id, check) => rule({ id, outcome: "ask", finds: "", why: "", instead: "Do this.", check });

async function answer(payload, handlers, source = () => null) {
  const slices = handlers.map((handler, i) => ({ name: `s${i}`, summary: "", handlers: [handler] }));
  const world = worldOver(forOneEvent(withStore(source, memoryStore())));
  const config = configFrom(slices, { user: {}, project: {}, problems: [], granted: () => false });
  const scope = { world, slices, config, project: projectAt(world, "/p") };
  return (await dispatch({ session_id: "s", cwd: "/p", ...payload }, scope)).answer;
}

const verdict = ({ hookSpecificOutput: own }) => [own.permissionDecision, own.permissionDecisionReason];

Deno.test("nothing found is silence", async () => {
  assert.equal(await answer(BASH, [guard(() => {}), guard(() => [])]), null);
});

Deno.test("deny outranks ask, and the reasons are joined once each", async () => {
  const handlers = [guard(() => ask("A.")), guard(() => [deny("B."), deny("B.")])];
  assert.deepEqual(verdict(await answer(BASH, handlers)), ["deny", "B.\nA."]);
});

Deno.test("one message holds eight reasons", async () => {
  const [, reason] = verdict(await answer(BASH, [guard(() => Array.from({ length: 10 }, (_, i) => ask(`${i}.`)))]));
  assert.equal(reason, "0.\n1.\n2.\n3.\n4.\n5.\n6.\n7.\nAnd 2 more reasons.");
});

Deno.test("a rule that throws asks under its own id, and the others still count", async () => {
  const rules = [ruleOf("a/broken", fail), ruleOf("a/sound", () => "A fact.")];
  const [decision, reason] = verdict(await answer(BASH, [guard((hook) => judge(rules, undefined, hook))]));
  assert.equal(decision, "ask");
  assert.match(reason, /the disk is on fire.*\(claudetto a\/broken\)\nA fact\. Do this\. \(claudetto a\/sound\)$/);
});

Deno.test("a rule that passes its deadline asks under its own id, and the others still count", async () => {
  const rules = [ruleOf("a/slow", never), ruleOf("a/quick", () => deny("No."))];
  const [decision, reason] = verdict(
    await answer(BASH, [guard((hook) => judge(rules, undefined, hook), { deadlineMs: 5 })]),
  );
  assert.equal(decision, "deny");
  assert.match(reason, /^No\. \(claudetto a\/quick\)\n.*no answer in 0.005 s.*\(claudetto a\/slow\)$/);
});

Deno.test("a handler that is no guard fails with a notice", async () => {
  const handlers = [guard(fail, { phase: "observe" }), guard(never, { phase: "answer", deadlineMs: 5 })];
  assert.deepEqual(await answer(BASH, handlers), {
    systemMessage: "claudetto skipped s0: the disk is on fire.\nclaudetto skipped s1: no answer in 0.005 s.",
  });
});

Deno.test("rewrites take turns, checks see the result, and nothing is allowed", async () => {
  const adding = (flag) =>
    guard(({ event }) => rewrite({ command: `${event.tool_input.command} ${flag}` }), { phase: "rewrite" });
  const seen = guard(async (hook) => context((await hook.script()).calls[0].args.map(({ text }) => text).join()));
  assert.deepEqual(await answer(BASH, [seen, adding("-a"), adding("-l")]), {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      updatedInput: { command: "ls -a -l" },
      additionalContext: "-a,-l",
    },
  });
});

Deno.test("a fact is read once per event", async () => {
  const asked = [];
  const reading = guard(({ world }) => void world.files.read("/a"));
  await answer(BASH, [reading, reading], ({ method }) => void asked.push(method));
  assert.deepEqual(asked, ["read"]);
});

Deno.test("a stop is blocked once, with all its reasons, and context there becomes a notice", async () => {
  const handlers = [block("A."), block("B."), context("C.")].map((found) =>
    on("Stop", { phase: "check", run: () => found })
  );
  assert.deepEqual(await answer({ hook_event_name: "Stop" }, handlers), {
    decision: "block",
    reason: "A.\nB.",
    systemMessage: "C.",
  });
  assert.deepEqual(await answer({ hook_event_name: "Stop", stop_hook_active: true }, handlers), {
    systemMessage: "C.",
  });
});

Deno.test("a compaction is no subagent", async () => {
  const handlers = [on("SubagentStop", { phase: "check", run: () => block("Empty.") })];
  assert.equal(await answer({ hook_event_name: "SubagentStop", agent_type: "" }, handlers), null);
  assert.equal((await answer({ hook_event_name: "SubagentStop", agent_type: "Explore" }, handlers)).decision, "block");
});

Deno.test("long context is cut to the client's limit without crowding out the short", async () => {
  const { hookSpecificOutput } = await answer(BASH, [guard(() => [context("x".repeat(50_000)), context("Keep me.")])]);
  assert.ok(hookSpecificOutput.additionalContext.length < 10_000);
  assert.match(hookSpecificOutput.additionalContext, /^x{9000,}…\nKeep me\.$/);
});

Deno.test("text cannot drive the user's terminal", async () => {
  assert.deepEqual(await answer(BASH, [guard(() => notice("a\x1b[2Jb"))]), { systemMessage: "a\ufffd[2Jb" });
});
