/** Rebuilds turns from a Claude Code transcript. */
import { blocksOf, objectsIn } from "../../../adapters/transcript_lines.ts";
import { quickHash } from "../../../kernel/hash.ts";
import { type Fields, isFields, parseFields, textOf } from "../../../kernel/values.ts";
import { isFromClient, readPrompt } from "../prompt/read.ts";
import { subjectOf, type ToolEvent, type TurnEvent } from "../track/events.ts";
import { measure } from "../track/measure.ts";
import { timelineOf } from "../track/timeline.ts";
import { isTime, modelName, type StopReason, type Turn, turnFrom } from "../turn.ts";

export interface TranscriptTurns {
  /** The folder that the session started in. */
  cwd?: string;
  turns: Turn[];
  /** Torn lines. */
  skipped: number;
}

interface Draft {
  id: string;
  session: string;
  prompt: string;
  start: number;
  end: number;
  model: string | null;
  events: TurnEvent[];
  calls: Map<unknown, Pick<ToolEvent, "tool" | "subject" | "at">>;
  /** How the turn would have ended, were its latest line the last. Missing until Claude has answered. */
  reason?: StopReason;
}

/** A transcript does not say when a permission was given. These tools need no time, so a slow one was waiting for it. */
const INSTANT_TOOLS = ["Read", "Edit", "MultiEdit", "Write", "NotebookEdit"];
const INSTANT_MS = 5_000;

/** The prompt as it was typed: a slash command is stored in tags. */
function promptIn({ content }: Fields): string {
  const texts = typeof content === "string" ? [content] : objectsIn(content).map(({ text }) => textOf(text) ?? "");
  const text = texts.filter((text) => !text.startsWith("<ide_")).join("\n")
    .trim();
  if (!text.startsWith("<command-")) return text;
  const inside = (tag: string): string => text.split(`<${tag}>`)[1]?.split(`</${tag}>`)[0] ?? "";
  return `${inside("command-name")} ${inside("command-args")}`.trim();
}

function addAnswer(draft: Draft, line: Fields, message: Fields, at: number): void {
  if (line.isApiErrorMessage) draft.reason &&= "stop_failure";
  if (line.isApiErrorMessage || textOf(message.model)?.startsWith("<")) return;
  const calls = blocksOf(line, "tool_use");
  for (const { id, name, input } of calls) {
    const subject = isFields(input) ? subjectOf(input, draft.session) : undefined;
    draft.calls.set(id, { tool: String(name), subject, at });
  }
  draft.model = modelName(message.model) ?? draft.model;
  draft.end = at;
  draft.reason = calls.length > 0 || message.stop_reason === "tool_use" ? "replaced_by_new_prompt" : "stop";
}

function addResults(draft: Draft, results: readonly Fields[], at: number): void {
  for (const { tool_use_id, is_error } of results) {
    const call = draft.calls.get(tool_use_id);
    if (!call) continue;
    const waited = INSTANT_TOOLS.includes(call.tool) && at - call.at > INSTANT_MS;
    if (waited) draft.events.push({ ...call, kind: "asked" });
    draft.events.push({
      ...call,
      kind: "tool",
      at,
      ms: waited ? 0 : Math.max(0, at - call.at),
      failed: is_error === true,
    });
    draft.end = at;
  }
}

function finish({ id, session, prompt, start, end, model, events, reason }: Draft): Turn[] {
  const measured = measure(timelineOf(events, start, end), start);
  if (!reason || measured.seconds <= 0) return [];
  return [turnFrom({
    ...readPrompt(prompt),
    ...measured,
    ...{ id, session, model, stop_reason: reason, source: "transcript" },
    started_at: new Date(start).toISOString(),
    ended_at: new Date(Math.max(start, end)).toISOString(),
  })];
}

/** The main agent's turns. `session` stands in where the lines name none. */
export function turnsInTranscript(lines: Iterable<string>, session: string): TranscriptTurns {
  const found: TranscriptTurns = { turns: [], skipped: 0 };
  let draft: Draft | undefined;
  const close = (): void => {
    if (draft) found.turns.push(...finish(draft));
    draft = undefined;
  };
  for (const text of lines) {
    const line = parseFields(text);
    if (!line) found.skipped++;
    if (!line || !isFields(line.message) || !isTime(line.timestamp) || line.isSidechain) continue;
    found.cwd ??= textOf(line.cwd);
    const at = Date.parse(line.timestamp);
    if (line.type === "assistant" && draft) addAnswer(draft, line, line.message, at);
    if (line.type !== "user" || line.isCompactSummary) continue;
    const results = blocksOf(line, "tool_result");
    const prompt = promptIn(line.message);
    if (results.length > 0 || Array.isArray(line.message.content) && line.message.content.length === 0) {
      if (draft) addResults(draft, results, at);
    } else if (prompt.startsWith("[Request interrupted")) {
      if (draft?.reason) Object.assign(draft, { reason: "interrupt" });
      close();
    } else if (isFromClient(prompt)) {
      // What Claude does about a background task's report, after it has answered, is no part of the answer.
      if (draft?.reason === "stop") close();
    } else if (!line.isMeta) {
      close();
      // A resumed session copies earlier lines under its own id, but keeps theirs.
      const id = quickHash(textOf(line.uuid) ?? `${session} ${at}`);
      draft = {
        id,
        session: textOf(line.sessionId) ?? session,
        prompt,
        start: at,
        end: at,
        model: null,
        events: [],
        calls: new Map(),
      };
    }
  }
  // A last turn without an end may be running still.
  if (draft?.reason !== "replaced_by_new_prompt") close();
  return found;
}
