/** Tells a turn's working time from its waits for the user, its machine's sleep and its clock's jumps. */
import { MAX_SILENCE_MS, MAX_STEP_BACK_MS, MAX_TOOL_MS } from "../limits.ts";
import type { Call, Span, ToolEvent, TurnEvent } from "./events.ts";

export interface Timeline {
  /** The tool calls, on a clock that never goes back. */
  calls: ToolEvent[];
  end: number;
  waits: Span[];
  /** Silences too long to be work. */
  gaps: Span[];
  reliable: boolean;
}

interface Question extends Call {
  at: number;
  /** A person was shown it. A headless run refuses at once, and nobody waits. */
  shown: boolean;
}

/** Tools whose whole run is the user's answer. */
const ASKS_USER = ["AskUserQuestion", "ExitPlanMode"];
const RUNS_SUBAGENT = ["Agent", "Task"];

/** The milliseconds that the spans cover between two times. Spans may overlap. */
export function covered(spans: readonly Span[], from: number, to: number): number {
  let total = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    total += Math.max(0, Math.min(end, to) - Math.max(start, from));
    from = Math.max(from, end);
  }
  return total;
}

/** `running` says that the turn is still open, so that the time since its last event may be one long tool call. */
export function timelineOf(events: readonly TurnEvent[], start: number, end: number, running = false): Timeline {
  const line: Timeline = { calls: [], end: start, waits: [], gaps: [], reliable: true };
  let questions: Question[] = [];
  let correction = 0;

  const steadied = (at: number): number => {
    if (at + correction < line.end - MAX_STEP_BACK_MS) {
      correction = line.end - at;
      line.reliable = false;
    }
    return Math.max(line.end, at + correction);
  };
  const answer = (until: number, isAnswered: (question: Question) => boolean): void => {
    for (const { at } of questions.filter(isAnswered)) line.waits.push([at, until]);
    questions = questions.filter((question) => !isAnswered(question));
  };
  const advance = (to: number, busyFrom = to): void => {
    if (busyFrom - line.end - covered(line.waits, line.end, busyFrom) > MAX_SILENCE_MS) {
      line.gaps.push([line.end, busyFrom]);
      line.reliable = false;
    }
    line.end = to;
  };

  for (const event of events) {
    if (event.kind === "subagent") {
      line.waits.push(...event.waits);
      line.reliable &&= event.reliable;
    } else if (event.kind === "waiting") {
      for (const question of questions) question.shown = true;
    } else if (event.kind === "tool") {
      const at = steadied(event.at);
      const asksUser = ASKS_USER.includes(event.tool);
      const began = at - (event.ms > MAX_TOOL_MS && !RUNS_SUBAGENT.includes(event.tool) && !asksUser ? 0 : event.ms);
      if (asksUser) line.waits.push([began, at]);
      // A refused call sends no event, so its wait ends where the next call begins.
      answer(
        began,
        (asked) => asked.tool === event.tool && asked.subject === event.subject || asked.shown && asked.at < began,
      );
      advance(at, began);
      line.calls.push({ ...event, at });
    } else if (event.kind !== "start") {
      const at = steadied(event.at);
      answer(at, ({ shown }) => shown);
      advance(at);
      if (event.kind === "asked") questions.push({ ...event, at, shown: false });
    }
  }
  const at = steadied(end);
  answer(at, ({ shown }) => shown);
  advance(at, running ? line.end : at);
  return line;
}
