import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { code, shortPath } from "../../kernel/text.ts";
import { pathOf } from "./notes.ts";

export const lookAgain = rule<string>({
  id: "reads/look-again",
  outcome: "deny",
  finds: "A change to a file that has not been read since the user rejected a change to it.",
  why: "The agent may build on the rejected text as if it were there.",
  instead: "Read the file first; any part of it will do.",
  check(path, { world, event }) {
    // A file that was never made cannot be read.
    if (!world.files.stat(path)) return;
    return `The last change to ${code(shortPath(path, event.cwd), 200)} was rejected, so the file does not hold it.`;
  },
});

export function onChange(hook: Hook<"PreToolUse">): Promise<Finding[]> {
  return judge([lookAgain], pathOf(hook), hook);
}
