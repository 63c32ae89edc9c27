/** Trim takes away Claude Code's git instructions, and with them the attribution. This puts it back. */
import { clientSettings } from "../../kernel/client_settings.ts";
import { type Message, messagesOf } from "../../kernel/commit_text.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { modelTitle } from "../../kernel/model.ts";
import type { Word } from "../../kernel/shell/script.ts";
import { quotedHereDocument, rewriteCommand, type Splice } from "../../kernel/shell_edit.ts";
import { shellQuote } from "../../kernel/text.ts";
import { isFields, textOf } from "../../kernel/values.ts";

const FOOTER = "🤖 Generated with [Claude Code](https://claude.com/claude-code)";
const ATTRIBUTED = { commit: /co-authored-by[:=]\s*claude\b/i, pr: /generated with \[?claude code/i };

export async function onCommand(hook: Hook<"PreToolUse">): Promise<Findings> {
  const command = String(hook.event.tool_input.command);
  const splices = messagesOf((await hook.script()).calls).flatMap((message) => {
    const line = lineFor(message.kind, hook);
    const { args, stdin } = message.call;
    const said = [...args, ...stdin ? [stdin] : []].map(({ text }) => text).join("\n");
    if (!line || said.includes(line) || ATTRIBUTED[message.kind].test(said)) return [];
    return spliceFor(message, line, command) ?? [];
  });
  return rewriteCommand(hook, splices);
}

function lineFor(kind: Message["kind"], hook: Hook<"PreToolUse">): string {
  const settings = clientSettings(hook);
  const own = settings.map(({ attribution }) => isFields(attribution) ? textOf(attribution[kind]) : undefined)
    .find((line) => line !== undefined);
  if (own !== undefined) return own.trim();
  if (settings.find((file) => "includeCoAuthoredBy" in file)?.includeCoAuthoredBy === false) return "";
  const title = hook.event.agent_id ? null : modelTitle(hook.event.model);
  return kind === "pr" ? FOOTER : `Co-Authored-By: Claude${title ? ` ${title}` : ""} <noreply@anthropic.com>`;
}

function after(word: Word | undefined, text: string): Splice | null {
  return word?.span ? { start: word.span.end, end: word.span.end, text } : null;
}

function spliceFor({ kind, call, given, piped }: Message, line: string, command: string): Splice | null {
  // At the end, where it does not upset a permission rule on the start of the command. Git joins it to other trailers.
  if (kind === "commit" && /^[\w-]+: .+$/.test(line)) {
    const dashes = call.args.findIndex(({ text }) => text === "--");
    return after(call.args.slice(0, dashes < 0 ? undefined : dashes).at(-1), ` --trailer ${shellQuote(line)}`);
  }
  // Text that stands right after a word becomes part of it, however that word is quoted.
  if (given.length > 0) return after(given.at(-1), shellQuote(`\n\n${line}`));
  const body = quotedHereDocument(piped, command);
  // A line that spelt the delimiter would end the here-document, and what follows it would run.
  const delimiter = body && command.slice(body.end).split("\n")[0];
  return body && !line.split("\n").includes(delimiter!) ? { ...body, text: `${body.text}\n${line}\n` } : null;
}
