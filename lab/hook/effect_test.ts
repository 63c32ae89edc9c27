import assert from "node:assert/strict";
import * as fc from "fast-check";
import { claudeCode } from "../../scripts/tools.ts";
import { createSandbox, runScenario } from "../sandbox/run.ts";
import { HOOK_EVENTS } from "./contract.ts";
import { readRun } from "./effect.ts";

const pre = (fields: object) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } });
const deny = pre({ permissionDecision: "deny", permissionDecisionReason: "no" });
const json = JSON.stringify;
const errorsOf = (...args: Parameters<typeof readRun>) =>
  readRun(...args).problems.filter(({ severity }) => severity === "error").map(({ code }) => code);

/** Standard output, exit code, whether the call is denied, and the error that the lab names. */
const PRE_TOOL_USE: [string, number, boolean, string?][] = [
  ["", 0, false],
  ["{}", 0, false],
  ["", 2, true],
  ["", 1, false, "exit-code"],
  [json(deny), 0, true],
  [json(deny), 1, true],
  [`\uFEFF\r\n ${json(deny)}\r\n`, 0, true],
  [json({ ...deny, mine: 1 }), 0, true],
  [json({ decision: "block", reason: "no" }), 0, true],
  [json(pre({ permissionDecision: "allow" })), 2, true],
  [`debug\n${json(deny)}`, 0, false, "stray-output"],
  [`${json(deny)}\ndone`, 0, false, "stray-output"],
  [`${json(deny)}\n${json(deny)}`, 0, false, "rejected-output"],
  [json({ ...deny, reason: null }), 0, false, "rejected-output"],
  [json({ decision: "deny" }), 0, false, "rejected-output"],
  [json(pre({ permissionDecision: "block" })), 0, false, "rejected-output"],
  [json({ hookSpecificOutput: { permissionDecision: "deny" } }), 0, false, "rejected-output"],
  [json(pre({ hookEventName: "PostToolUse", permissionDecision: "deny" })), 0, false, "rejected-output"],
  [json({ permissionDecision: "deny" }), 0, false, "ignored-output"],
  [json(pre({ permission_decision: "deny" })), 0, false, "ignored-output"],
  ["BLOCKED", 0, false, "ignored-output"],
];

Deno.test("the lab reads each PreToolUse answer as real Claude Code does", async () => {
  await using sandbox = await createSandbox();
  const command = `n=$(grep -o 'answer-[0-9]*' | head -1); cat "$n"; exit $(cat "$n.code")`;
  const run = await runScenario({
    files: Object.fromEntries(
      PRE_TOOL_USE.flatMap(([stdout, code], n) => [[`answer-${n}`, stdout], [`answer-${n}.code`, String(code)]]),
    ),
    settings: { hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] } },
    turns: PRE_TOOL_USE.map((_, n) => ({ tool_use: { name: "Bash", input: { command: `echo answer-${n}` } } })),
  }, { claude: await claudeCode(), ...sandbox });

  for (const [n, [stdout, code, denied, problem]] of PRE_TOOL_USE.entries()) {
    const exit = { code, stdout, stderr: "" };
    assert.equal(run.calls[n].deniedByHook, denied, `the client, on ${stdout}`);
    assert.equal(readRun(exit, "PreToolUse").effect.verdict === "deny", denied, `the lab, on ${stdout}`);
    assert.deepEqual(errorsOf(exit, "PreToolUse"), problem ? [problem] : [], stdout);
  }
});

Deno.test("what an event makes of an answer depends on the event", () => {
  const out = (stdout: string, code = 0, stderr = "") => ({ code, stdout, stderr });
  const block = out(json({ decision: "block", reason: "run the tests" }));
  assert.deepEqual(readRun(block, "Stop"), { effect: { verdict: "block", reason: "run the tests" }, problems: [] });
  assert.deepEqual(errorsOf(block, "SessionStart"), ["ignored-output"]);
  assert.deepEqual(readRun(out("On main\n"), "SessionStart"), { effect: { context: "On main" }, problems: [] });
  assert.deepEqual(errorsOf(out("Remember the tests"), "PostToolUse"), ["ignored-output"]);
  assert.deepEqual(errorsOf(out("", 2, "no"), "PermissionRequest"), ["exit-code"]);
  assert.deepEqual(errorsOf(out("no", 2), "PreToolUse"), ["ignored-output"]);
  assert.deepEqual(errorsOf(out(json({ decision: "approve" })), "SessionStart"), []);
  assert.deepEqual(errorsOf(out("", 2, "no"), "PreToolUse", { async: true }), ["ignored-output"]);
  assert.equal(readRun(out("", 1), "PreToolUse", { onFailure: "block" }).effect.verdict, "deny");
  assert.match(
    readRun(out(json({ additionalContext: "x" })), "SessionStart").problems[0].message,
    /Write it as hookSpecificOutput.additionalContext/,
  );
  // A type checker's complaint, passed on, is no missing script.
  assert.deepEqual(errorsOf(out("", 2, "a.ts: Cannot find module './b'"), "PostToolUse"), []);
});

Deno.test("no output makes the reader throw", async () => {
  const key = fc.constantFrom("decision", "hookSpecificOutput", "reason", "continue", "constructor", "__proto__");
  const specific = (event: string) =>
    fc.dictionary(key, fc.jsonValue()).map((more) => ({ hookSpecificOutput: { hookEventName: event, ...more } }));
  const runs = fc.constantFrom(...HOOK_EVENTS).chain((event) =>
    fc.tuple(
      fc.constant(event),
      fc.oneof(
        fc.string(),
        fc.dictionary(key, fc.jsonValue()).map((v) => json(v)),
        specific(event).map((v) => json(v)),
      ),
    )
  );
  await fc.assert(
    fc.property(runs, fc.constantFrom(0, 1, 2, 127), ([event, stdout], code) => {
      assert.ok(readRun({ code, stdout, stderr: "" }, event).problems.every(({ message }) => message.endsWith(".")));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
