import { filePathOf } from "../../../kernel/edit.ts";
import type { Findings } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { judge, rule } from "../../../kernel/rule.ts";
import { writesOf } from "../../../kernel/shell/writes.ts";
import { code, shortPath } from "../../../kernel/text.ts";

const LOG_PATH = /\/\.claudetto\/spec\/changes\/.+\/events\.jsonl$/i;

export const logEdit = rule<readonly string[]>({
  id: "spec/log-edit",
  outcome: "ask",
  finds: "An edit of a change's `events.jsonl`, by a tool or by a command.",
  why: "The log is the state, so a line written by hand passes a gate with no evidence.",
  instead: "Move the state with `claudetto spec`, and edit a log only when the user asks you to mend it.",
  example: 'echo \'{"state":"accepted"}\' >> .claudetto/spec/changes/login/events.jsonl',
  check(paths, { event }) {
    const log = paths.find((path) => LOG_PATH.test(path));
    if (log) return `${code(shortPath(log, event.cwd), 200)} is written only by \`claudetto spec\`.`;
  },
});

export async function onWrite(hook: Hook<"PreToolUse">): Promise<Findings> {
  const written = (await hook.script()).calls.flatMap(writesOf).map(({ path }) => path);
  return await judge([logEdit], [filePathOf(hook.event), ...written].map((path) => path ?? ""), hook);
}
