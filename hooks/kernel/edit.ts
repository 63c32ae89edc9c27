/** What an Edit, MultiEdit or Write call would do to its file. */
import { resolve } from "pathe";
import type { ToolInput } from "./events.ts";
import { isFields, textOf } from "./values.ts";

interface FileCall {
  readonly cwd: string;
  readonly tool_name: string;
  readonly tool_input: ToolInput;
}

/** The absolute path of the file that a Read, Edit, MultiEdit, Write or NotebookEdit call names. */
export function filePathOf({ cwd, tool_input }: FileCall): string | undefined {
  const path = textOf(tool_input.file_path ?? tool_input.notebook_path);
  return path ? resolve(cwd, path) : undefined;
}

/** The text with LF line endings. */
export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

// Claude Code finds `old_string` though the file has curly quotes where the model typed straight ones.
function withStraightQuotes(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/**
 * The file's text after the call, given its text before (null for no file), with LF line endings as Claude Code
 * matches them. Null when the call would fail, and so change nothing.
 */
export function textAfter({ tool_name, tool_input }: FileCall, before: string | null): string | null {
  if (tool_name === "Write") {
    return typeof tool_input.content === "string" ? withLf(tool_input.content).replace(/^\ufeff/, "") : null;
  }
  const edits = tool_name === "MultiEdit" ? tool_input.edits : [tool_input];
  if (!Array.isArray(edits)) return null;
  return edits.reduce<string | null>(
    (text, edit) => text === null ? null : applyEdit(text, edit),
    withLf(before ?? ""),
  );
}

function applyEdit(text: string, edit: unknown): string | null {
  if (!isFields(edit) || typeof edit.old_string !== "string" || typeof edit.new_string !== "string") return null;
  const [old, replacement] = [withLf(edit.old_string), withLf(edit.new_string)];
  if (old === "") return text.trim() === "" ? replacement : null;
  const at = text.includes(old) ? text.indexOf(old) : withStraightQuotes(text).indexOf(withStraightQuotes(old));
  if (at < 0) return null;
  if (edit.replace_all) return text.split(text.slice(at, at + old.length)).join(replacement);
  return text.slice(0, at) + replacement + text.slice(at + old.length);
}
