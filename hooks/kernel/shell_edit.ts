/** Changes parts of a Bash call's command, and leaves the rest as it was typed. */
import { type Finding, rewrite } from "./finding.ts";
import type { Hook } from "./hook.ts";
import type { Span, Word } from "./shell/script.ts";

/** Text in place of a span, which may be empty. */
export interface Splice extends Span {
  readonly text: string;
}

/** The body of the here-document that a word is, if its delimiter is quoted so that nothing expands. */
export function quotedHereDocument(word: Word | null | undefined, command: string): Splice | null {
  const span = word?.span;
  if (!span || command[span.start - 1] !== "\n") return null;
  const opening = command.slice(command.lastIndexOf("\n", span.start - 2) + 1, span.start);
  return /(?<!<)<< *['"\\]/.test(opening) ? { ...span, text: command.slice(span.start, span.end) } : null;
}

/** The call with these splices made. A call that a loop repeats gives the same one twice, and it is made once. */
export function rewriteCommand({ event }: Hook<"PreToolUse">, splices: readonly Splice[]): Finding | undefined {
  const before = String(event.tool_input.command);
  const command = [...new Map(splices.map((splice) => [splice.start, splice])).values()]
    .sort((a, b) => b.start - a.start)
    .reduce((text, splice) => text.slice(0, splice.start) + splice.text + text.slice(splice.end), before);
  return command === before ? undefined : rewrite({ ...event.tool_input, command });
}
