import { filePathOf } from "../../kernel/edit.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { code, shortPath } from "../../kernel/text.ts";

export const plannerScope = rule<string>({
  id: "agents/planner-scope",
  outcome: "deny",
  finds: "An edit by the planner outside `.claudetto/spec/`.",
  why: "Code that a planner writes is neither verified nor reviewed.",
  instead: "Describe the edit in a package or in your report.",
  check(path, { event, world: { files } }) {
    const root = files.realPath(files.checkout(event.cwd)?.root ?? event.cwd);
    const real = files.realPath(path);
    if (real.startsWith(`${root}/.claudetto/spec/`)) return;
    return `The planner writes only in \`.claudetto/spec/\`, and ${code(shortPath(real, root))} is not there.`;
  },
});

export function onEdit(hook: Hook<"PreToolUse">): Promise<Findings> {
  return judge([plannerScope], filePathOf(hook.event) ?? hook.event.cwd, hook);
}
