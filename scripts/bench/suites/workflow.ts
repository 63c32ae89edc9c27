/** The ship gate, the formatter hook, the checks and the audit log. */
import assert from "node:assert/strict";
import { BINARY } from "../../../testing/playground.ts";
import { ALL_TICKED, STATE, stateText, TWO_OPEN } from "../../../testing/workflow.ts";
import { HARMLESS, hookEvent, program, type Suite } from "../suite.ts";

const bash = (command: string): object => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: "toolu_1" });
const silent = (stdout: string, code: number): void => assert.deepEqual([stdout, code], ["", 0]);
const says = (pattern: RegExp) => (stdout: string): void => assert.match(stdout, pattern);

function logOf(entries: number): string {
  const start = Date.now() - entries * 1000;
  return Array.from({ length: entries }, (_, i) => {
    const decision = i % 1000 === 0 ? { outcome: "deny", rule: "workflow/ship-gate" } : { outcome: "pass" };
    const call = { session: "bench", cwd: "/home/dev/project", tool: "Bash", command: `${HARMLESS} # ${i}` };
    return `${JSON.stringify({ v: 1, time: new Date(start + i * 1000), ...call, ...decision })}\n`;
  }).join("");
}

const suite: Suite = async (bench) => {
  const configured = async (config: object | null, files: Record<string, string> = {}) => {
    const ground = await bench.ground("repo");
    ground.write({ ...config && { "~/.claude/claudetto.jsonc": config }, ...files });
    return ground;
  };
  const gated = { [STATE]: stateText(TWO_OPEN) };
  // Each of the three has a config, so that they differ in one slice alone.
  const on = await configured({ slices: { workflow: "on" } }, gated);
  const noGate = await configured({ slices: { workflow: "off" } }, gated);
  const noLog = await configured({ slices: { audit: "off" } }, gated);
  const plain = await configured(null);
  const checked = await configured({ checks: { commands: ["true"] } }, { [STATE]: stateText(ALL_TICKED) });
  await checked.run(["checks"]);
  const [small, large] = await Promise.all(
    [100, 100_000].map((entries) => configured(null, { "~/.claude/claudetto/audit/log.jsonl": logOf(entries) })),
  );
  const edit = (name: string): object => ({ tool_name: "Edit", tool_input: { file_path: `${plain.project}/${name}` } });
  const [harmless, push] = [bash(HARMLESS), bash("git commit -am Work")];
  const [NO_GATE, NO_LOG, SMALL] = ["harmless Bash, no gate", "harmless Bash, no audit log", "log, 100 entries"];
  return [
    hookEvent(NO_GATE, noGate, "PreToolUse", harmless, { check: silent }),
    hookEvent("harmless Bash, with the gate", on, "PreToolUse", harmless, {
      against: NO_GATE,
      target: 1.05,
      check: silent,
    }),
    hookEvent(NO_LOG, noLog, "PreToolUse", harmless, { check: silent }),
    hookEvent("harmless Bash, with the audit log", on, "PreToolUse", harmless, { against: NO_LOG, check: silent }),
    hookEvent("commit, no state file", plain, "PreToolUse", push, { check: silent }),
    hookEvent("commit, gates open", on, "PreToolUse", push, { check: says(/ship-gate/) }),
    hookEvent("commit, checks' hash compared", checked, "PreToolUse", push, { check: silent }),
    hookEvent("edit of a .go file", plain, "PostToolUse", edit("main.go"), { target: 1.3, check: silent }),
    hookEvent("edit of a .ts file, no formatter", plain, "PostToolUse", edit("src/app.ts"), {
      target: 1.3,
      check: silent,
    }),
    hookEvent("Stop, active workflow", on, "Stop", {}, { check: says(/Workflow: /) }),
    program("checks, one that does nothing", checked, [BINARY, "checks"]),
    program(SMALL, small, [BINARY, "log"], { check: says(/# 99\n$/) }),
    program("log, 100,000 entries", large, [BINARY, "log"], { against: SMALL, target: 1.2, check: says(/# 99999\n$/) }),
    program("log --decisions, 100,000 entries", large, [BINARY, "log", "-d", "-n", "0"], {
      runs: 10,
      check: says(/# 0 /),
    }),
  ];
};
export default suite;
