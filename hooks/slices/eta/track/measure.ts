/** Adds up a turn's events. Live turns and imported transcripts are measured alike. */
import { rounded } from "../figures.ts";
import { MAX_TURN_SECONDS } from "../limits.ts";
import type { Phase } from "../model/time_left.ts";
import type { Measured } from "../turn.ts";
import type { ToolEvent } from "./events.ts";
import { covered, type Timeline } from "./timeline.ts";

const EDITS = ["Edit", "MultiEdit", "NotebookEdit"];
const CHANGES = [...EDITS, "Write"];
const SHELLS = ["Bash", "PowerShell"];

export function measure({ calls, end, waits, gaps, reliable }: Timeline, start: number): Measured {
  const worked = (from: number, to: number): number =>
    rounded((to - from - covered([...waits, ...gaps], from, to)) / 1000, 3);
  const of = (...tools: string[]): ToolEvent[] => calls.filter(({ tool }) => tools.includes(tool));
  const done = (...tools: string[]): ToolEvent[] => of(...tools).filter(({ failed }) => !failed);
  const offsetOf = (call?: ToolEvent): number | null => call ? worked(start, call.at) : null;
  const seconds = worked(start, end);
  return {
    seconds,
    wait_seconds: rounded(covered(waits, start, end) / 1000, 3),
    first_edit_seconds: offsetOf(done(...CHANGES)[0]),
    first_bash_seconds: offsetOf(of(...SHELLS)[0]),
    tail_seconds: calls.length > 0 ? worked(calls.at(-1)!.at, end) : null,
    reliable: reliable && seconds <= MAX_TURN_SECONDS,
    tool_calls: calls.length,
    files_read: done("Read").length,
    files_edited: done(...EDITS).length,
    files_created: done("Write").length,
    unique_files: new Set(done("Read", ...CHANGES).flatMap(({ subject }) => subject ?? [])).size,
    bash_calls: of(...SHELLS).length,
    bash_failures: of(...SHELLS).filter(({ failed }) => failed).length,
    grep_calls: of("Grep").length,
    glob_calls: of("Glob").length,
    errors: calls.filter(({ failed }) => failed).length,
  };
}

export function phaseOf(calls: readonly ToolEvent[]): Phase {
  return calls.reduce<Phase>((phase, { tool, failed }) => {
    if (SHELLS.includes(tool) && phase !== "explore") return failed ? "validate_failed" : "validate";
    if (!CHANGES.includes(tool) || failed) return phase;
    return phase === "validate_failed" || phase === "repair_loop" ? "repair_loop" : "edit";
  }, "explore");
}
