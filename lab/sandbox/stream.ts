/** Reads what happened in a run from Claude Code's `stream-json` output. */
import { blocksOf, type Content, textOf } from "./messages.ts";

/** One run of one hook. */
export interface HookRun {
  kind: "hook";
  /** Such as `PreToolUse`. */
  event: string;
  /** The event with what it matched, such as `PreToolUse:Bash`. */
  name: string;
  /** `success`, `error` or `cancelled`. */
  outcome: string;
  exitCode?: number;
  stdout: string;
  stderr: string;
  ms: number;
}

/** One tool call, with the result that the model was given. */
export interface ToolCall {
  kind: "call";
  id: string;
  tool: string;
  input: Record<string, unknown>;
  result: string;
  /** The call was refused, or it ran and failed. */
  isError: boolean;
  /** A hook or a permission rule kept the call from running. */
  denied: boolean;
  /** It was a hook's deny, or its ask, which nobody can answer in a scripted run. */
  deniedByHook: boolean;
  inSubagent: boolean;
}

/** Text that the model said, or a notice that the user was shown. */
export interface Remark {
  kind: "reply" | "notice";
  text: string;
}

/** The moment at which a call's result came. */
export interface CallEnd {
  kind: "end";
  id: string;
}

/** Something that happened in a run. */
export type Happening = HookRun | ToolCall | CallEnd | Remark;

/** One line of the stream. */
// deno-lint-ignore no-explicit-any
export type StreamLine = { type: string; subtype?: string; message?: { content: Content }; [field: string]: any };

/** Parses the stream. A client that is killed leaves a torn last line, which is dropped. */
export function parseStream(stdout: string): StreamLine[] {
  return stdout.split("\n").slice(0, -1).filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
}

/** Everything that happened, in order. */
export function timelineOf(lines: StreamLine[]): Happening[] {
  const results = new Map(
    lines.flatMap((line) => blocksOf(line.message?.content)).map((block) => [block.tool_use_id, block]),
  );
  const denied = new Set(lines.flatMap((line) => line.permission_denials ?? []).map((denial) => denial.tool_use_id));
  const byHook = new Set(lines.flatMap((line) => [
    ...line.decision_reason_type === "hook" ? [line.tool_use_id] : [],
    ...line.tool_result_meta?.flatMap((meta: StreamLine) => meta.refused_by === "hook" ? [meta.id] : []) ?? [],
  ]));
  const starts = new Map(
    lines.filter((line) => line.subtype === "hook_started").map((line) => [line.hook_id, line.written_at]),
  );

  return lines.flatMap((line): Happening[] => {
    if (line.subtype === "informational") return [{ kind: "notice", text: line.content }];
    if (line.subtype === "hook_response") {
      const { hook_event: event, hook_name: name, outcome, exit_code: exitCode, stdout, stderr } = line;
      const ms = Date.parse(line.written_at) - Date.parse(starts.get(line.hook_id));
      return [{ kind: "hook", event, name, outcome, exitCode, stdout, stderr, ms }];
    }
    if (line.type !== "assistant") {
      return blocksOf(line.message?.content).flatMap(({ tool_use_id: id }) => id ? [{ kind: "end", id }] : []);
    }
    return blocksOf(line.message?.content).map((block) => {
      if (block.type !== "tool_use") return { kind: "reply", text: block.text ?? "" };
      const result = results.get(block.id);
      return {
        kind: "call",
        id: block.id ?? "",
        tool: block.name ?? "",
        input: block.input ?? {},
        result: textOf(result?.content),
        isError: result?.is_error === true,
        denied: denied.has(block.id),
        deniedByHook: byHook.has(block.id),
        inSubagent: Boolean(line.parent_tool_use_id),
      };
    });
  });
}
