/** The ETA hooks at 100 and at 100,000 turns of history, and the hook of a tool call. */
import assert from "node:assert/strict";
import { madeTurns, seed, times } from "../../../testing/eta.ts";
import { BINARY } from "../../../testing/playground.ts";
import { hookEvent, program, type Subject, type Suite } from "../suite.ts";

const VERBS = ["Fix", "Test", "Refactor", "Document", "Review", "Add", "Explain"];
const PROMPT = { prompt: "Fix the crash when the export dialog is opened twice, and add a test for it." };

const suite: Suite = async (bench) => {
  const subjects: Subject[] = [];
  for (const count of [100, 100_000]) {
    const ground = await bench.ground("repo");
    const made = times(count, (i) => ({
      prompt: `${VERBS[i % VERBS.length]} the part${i % 9973} of module${i % 211}`,
      session: `session-${i >> 3}`,
      seconds: 5 + (i * 7919) % 600,
    }));
    await seed(ground, madeTurns(made));
    const named = (name: string, turns = count): string => `${name}, ${turns.toLocaleString("en-US")} turns`;
    const flat = (name: string): object => count > 100 ? { against: named(name, 100), target: 1.1 } : {};
    const openTurn = (): Promise<unknown> => ground.hook("UserPromptSubmit", { ...PROMPT, session_id: "bench" });
    const closeTurn = (): Promise<unknown> => ground.hook("Stop", { session_id: "bench" });
    const check = (stdout: string): void => assert.match(stdout, /based on \d+ \w* ?turns/);
    const stop = (name: string, last_assistant_message: string): Subject =>
      hookEvent(named(name), ground, "Stop", { last_assistant_message }, { before: openTurn, ...flat(name) });
    subjects.push(
      hookEvent(named("prompt"), ground, "UserPromptSubmit", PROMPT, { before: closeTurn, check, ...flat("prompt") }),
      stop("stop", "Fixed the crash. The tests pass in 12 seconds."),
      hookEvent(named("session start"), ground, "SessionStart", { source: "compact" }, flat("session start")),
      hookEvent(named("tool call"), ground, "PostToolUse", {
        tool_name: "Read",
        tool_input: { file_path: `${ground.project}/README.md` },
      }, { target: 1.25 }),
      program(named("eta stats"), ground, [BINARY, "eta", "stats"], { runs: 3 }),
    );
  }
  return subjects;
};
export default suite;
