import { filePathOf, withLf } from "../../kernel/edit.ts";
import { type Findings, rewrite } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { textOf } from "../../kernel/values.ts";
import { MAX_TEXT_CHARS } from "./limits.ts";
import { splitSentences } from "./split.ts";

export function onFile(hook: Hook<"PreToolUse">): Findings {
  const { tool_name, tool_input } = hook.event;
  const changes = tool_name === "Write"
    ? { content: splitSentences(textOf(tool_input.content) ?? "") }
    : splitEdit(hook);
  if (Object.entries(changes).some(([key, text]) => text !== (tool_input[key] ?? ""))) {
    return rewrite({ ...tool_input, ...changes });
  }
}

/** An edit's new text is split where it will stand, since that may be inside a code block or a list. */
function splitEdit({ event, world }: Hook<"PreToolUse">): Record<string, string> {
  const [typed, added] = [event.tool_input.old_string, event.tool_input.new_string].map((text) =>
    withLf(textOf(text) ?? "")
  );
  const file = withLf(world.files.read(filePathOf(event)!, MAX_TEXT_CHARS) ?? "");
  // The model may remember the text as it wrote it, not as it was split.
  const old = file.includes(typed) ? typed : splitSentences(typed);
  const at = file.indexOf(old);
  if (event.tool_input.replace_all || at < 0) return {};
  const [before, after] = [file.slice(0, at), file.slice(at + old.length)];
  const wholeLines = /(^|\n)$/.test(before) && (/^(\n|$)/.test(after) || (old.endsWith("\n") && added.endsWith("\n")));
  if (!wholeLines) return old === typed ? {} : { old_string: old };
  const first = before.split("\n").length - 1;
  const split = splitSentences(before + added + after, first, first + added.replace(/\n$/, "").split("\n").length - 1);
  const new_string = split.slice(before.length, split.length - after.length);
  return { ...old !== typed && { old_string: old }, ...new_string !== added && { new_string } };
}
