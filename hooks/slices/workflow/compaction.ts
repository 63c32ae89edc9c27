/** Gets lessons into auto memory, and the session's state into the state file, around a compaction. */
import { context, type Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { treeRoot } from "../../kernel/scope.ts";
import { firstTime } from "../../kernel/store.ts";
import { memoryFacts } from "./memory.ts";
import { readState, reminderLine, type State } from "./state.ts";

const LESSONS = "lasting lessons (root causes, patterns, design insights, the user's preferences)";

/** What should be saved where, as a clause. Nothing when there is no place to save to. */
export function savingAdvice(state: State | null, hook: Hook): string | undefined {
  const memory = memoryFacts(hook);
  return [memory && `${LESSONS} to ${memory}`, state && `the state of the work to ${state.name}`]
    .filter(Boolean).join(", and ") || undefined;
}

export const compactReminder = rule<State | null, "PreCompact">({
  id: "workflow/compact-reminder",
  outcome: "context",
  finds: "A compaction in a project with a state file.",
  why: "What the summary leaves out can no longer be saved.",
  instead: "Keep unsaved lessons and the state of the work in the summary.",
  // Claude Code shows this text to the user too, so a project without a workflow is spared it.
  check(state, hook) {
    if (!state) return;
    const line = state.workflow?.active ? `\n${reminderLine(state.workflow)}` : "";
    return context(`Keep in the summary what is still to be saved: ${savingAdvice(state, hook)}.${line}`);
  },
});

export const compactPause = rule<State | null, "PreCompact">({
  id: "workflow/compact-pause",
  outcome: "block",
  optIn: true,
  finds: "The first `/compact` that the user types in a session. An automatic compaction is never blocked.",
  why: "It leaves time to save lessons while the whole context is still there.",
  instead: "Then run `/compact` again.",
  check(state, hook) {
    const advice = hook.event.trigger === "manual" && savingAdvice(state, hook);
    if (advice && firstTime(hook.world.store, hook.session, this.id)) return `First have Claude save ${advice}.`;
  },
});

export async function onPreCompact(hook: Hook<"PreCompact">): Promise<Findings> {
  return judge([compactReminder, compactPause], await readState(hook, treeRoot(hook, hook.event.cwd)), hook);
}
