import assert from "node:assert/strict";
import { claudeCode } from "../../scripts/tools.ts";
import { contractOf } from "../hook/contract.ts";
import { createSandbox, runScenario } from "../sandbox/run.ts";
import { checkMatcher, matches, mcpToolFor } from "./matcher.ts";

const severities = (matcher: string, event = "PreToolUse") =>
  checkMatcher(matcher, event, contractOf(event)!).map(({ severity }) => severity);

Deno.test("matchers select what they select in real Claude Code, whose tools the lab knows", async () => {
  const live = ["", "*", "Bash", "Edit|Bash", "Edit, Bash", " Bash", "Bash*", "as.", "^Bash$"];
  const dead = ["bash", "Bas", "Edit Bash", "*ash", "Bash(*)", "Bash(echo *)", "(?i)bash", "^bash$", "Ba-sh|as"];
  const all = [...live, ...dead];
  await using sandbox = await createSandbox();
  const groups = all.map((matcher, n) => ({ matcher, hooks: [{ type: "command", command: `echo ${n}` }] }));
  const run = await runScenario({
    settings: { hooks: { PreToolUse: groups } },
    turns: [{ tool_use: { name: "Bash", input: { command: "echo hi" } } }],
  }, { claude: await claudeCode(), ...sandbox });

  assert.deepEqual(run.hooks.map(({ stdout }) => all[Number(stdout)]).sort(), live.toSorted());
  assert.deepEqual(all.filter((matcher) => matches(matcher, "Bash")), live);
  assert.deepEqual(all.filter((matcher) => severities(matcher).includes("error")), dead);
  const tools: string[] = run.lines.find(({ subtype }) => subtype === "init")!.tools;
  assert.deepEqual(tools.filter((tool) => severities(tool).length > 0), []);
});

Deno.test("a matcher is judged by what its event compares it with", () => {
  for (
    const fine of ["Edit|MultiEdit|Write", "Task", "mcp__memory__.*", "mcp__db__query", "mcp__.*__(write|delete).*"]
  ) {
    assert.deepEqual(severities(fine), [], fine);
  }
  for (const dead of ["mcp__memory", "MultiEdit", "Edit|Wirte", ".*\\.ts$", "*.py", "^Shell$"]) {
    assert.deepEqual(severities(dead), ["error"], dead);
  }
  assert.deepEqual(severities(".*delete.*"), ["warning"]);
  assert.deepEqual(severities("Bash", "SessionStart"), ["error"]);
  assert.deepEqual(severities("startup|compact", "SessionStart"), []);
  assert.deepEqual(severities("Bash", "Stop"), ["warning"]);
  assert.deepEqual(severities("my-reviewer", "SubagentStop"), []);
  assert.equal(mcpToolFor("mcp__.*__(write|delete).*"), "mcp__example__writeexample");
});
