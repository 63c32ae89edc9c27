import { behindCat, messagesOf } from "../../kernel/commit_text.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { quotedHereDocument, rewriteCommand } from "../../kernel/shell_edit.ts";

export async function onCommand(hook: Hook<"PreToolUse">): Promise<Findings> {
  const command = String(hook.event.tool_input.command);
  const { calls } = await hook.script();
  const bodies = messagesOf(calls).flatMap(({ kind, given, piped }) =>
    [...given, piped].flatMap((word, i) => {
      const body = quotedHereDocument(behindCat(word, calls), command);
      return body ? [{ body, kind, hasSubject: kind === "commit" && (i === 0 || word === piped) }] : [];
    })
  );
  if (bodies.length === 0) return;
  const { splitSentences } = await import("./split.ts");
  return rewriteCommand(
    hook,
    bodies.map(({ body, kind, hasSubject }) => {
      const lines = body.text.trimEnd().split("\n");
      const first = !hasSubject ? 0 : lines.includes("") ? lines.indexOf("") : lines.length;
      const ending = lines.slice(lines.lastIndexOf("") + 1);
      const trailers = kind === "commit" && ending.every((line) => /^([\w-]+|BREAKING CHANGE): |^\s/.test(line));
      const text = splitSentences(body.text, first, lines.length - 1 - (trailers ? ending.length : 0));
      // A sentence that spelt the delimiter would end the here-document.
      return text.split("\n").includes(command.slice(body.end).split("\n")[0]) ? body : { ...body, text };
    }),
  );
}
