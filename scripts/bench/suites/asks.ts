/** `explain`, the asks on changes, and the read gates in a short and a long session. */
import assert from "node:assert/strict";
import { BINARY } from "../../../testing/playground.ts";
import { Transcript } from "../../../testing/transcript.ts";
import { HARMLESS, hookEvent, PARSE, program, type Subject, type Suite } from "../suite.ts";

const LINE = "export const greeting = (name: string): string => `hi ${name}`; // Greets.\n";
const MEGABYTE = LINE.repeat(Math.floor(990_000 / LINE.length));

const suite: Suite = async (bench) => {
  const ground = await bench.ground("checked");
  const says = (pattern: RegExp) => ({ check: (stdout: string): void => assert.match(stdout, pattern) });
  const silent = says(/^$/);
  const call = (name: string, tool_name: string, tool_input: object, options: object, fields = {}): Subject =>
    hookEvent(name, ground, "PreToolUse", { tool_name, tool_input, tool_use_id: "toolu_1", ...fields }, options);

  const sessions = [["100 kB", 1], ["100 MB", 1000]].flatMap(([size, results]) => {
    const transcript = new Transcript(`${ground.home}/${results}.jsonl`);
    for (let at = 0; at < Number(results); at++) transcript.call(`toolu_${at}`, "Bash", {}, "x".repeat(100_000));
    const session = { session_id: `long-${results}`, transcript_path: transcript.path };
    return [
      call(
        `harmless Bash call, ${size} transcript`,
        "Bash",
        { command: HARMLESS },
        { ...silent, against: PARSE },
        session,
      ),
      call(`first Read, ${size} transcript`, "Read", { file_path: "src/app.ts" }, {
        ...silent,
        before: () => ground.write({ "src/app.ts": `${Math.random()}\n` }),
      }, session),
    ];
  });
  return [
    program("explain, a harmless command", ground, [BINARY, "explain", HARMLESS], says(/Verdict: pass/)),
    program("explain, a guarded command", ground, [BINARY, "explain", "rm tsconfig.json"], says(/Verdict: ask/)),
    program("explain, a rule", ground, [BINARY, "explain", "protect/skip"], says(/Finds/)),
    call("ordinary Edit", "Edit", { file_path: "src/limits.ts", old_string: "100", new_string: "200" }, silent),
    call(
      "Edit of tsconfig.json",
      "Edit",
      { file_path: "tsconfig.json", old_string: "true", new_string: "false" },
      says(/ask/),
    ),
    call("1 MB Write", "Write", { file_path: "src/big.ts", content: MEGABYTE }, silent),
    call(
      "1 MB Write with a skip",
      "Write",
      { file_path: "src/big.test.ts", content: `${MEGABYTE}it.skip("a");` },
      says(/ask/),
    ),
    ...sessions,
  ];
};
export default suite;
