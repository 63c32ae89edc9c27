import { resolve } from "pathe";
import { block, type Findings, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { treeRoot } from "../../kernel/scope.ts";
import { oneLine, shortPath } from "../../kernel/text.ts";
import { options } from "./options.ts";
import { readState, reminderLine, type State } from "./state.ts";
import { type Touch, touchesLog } from "./touches.ts";

interface Tree {
  readonly root: string;
  readonly state: State | null;
}

export const reminder = rule<Tree, "Stop">({
  id: "workflow/reminder",
  outcome: "notice",
  finds: "A turn that ends while a workflow is active.",
  why: "The command, phase and next step are easy to lose over a long session.",
  instead: "Keep the state file current.",
  check({ state }) {
    if (state?.fault) return notice(`claudetto: ${state.fault} Nothing ships until it is mended.`);
    if (state?.workflow?.active) return notice(`${reminderLine(state.workflow)}\nKeep ${state.name} current.`);
  },
});

export const changelogGate = rule<Tree, "Stop">({
  id: "workflow/changelog",
  outcome: "block",
  finds: "A stop after four or more files have changed on a branch, with no entry in the project's changelog.",
  why: "A change of that size is one that the changelog's readers should hear of.",
  instead: "Add an entry, or tell the user why this change needs none.",
  async check({ root, state }, hook) {
    const { changelog, requireChangelog } = hook.config.values(options);
    const path = resolve(root, changelog);
    if (!requireChangelog && !hook.world.files.stat(path)) return;
    const touches = hook.world.store.records<Touch>(touchesLog(hook)).records;
    if (touches.every((touch) => "began" in touch) || !hook.world.files.checkout(root)) return;
    const { unloggedFiles } = await import("./changelog_gate.ts");
    // Without git's answer there is no count.
    const files = await unloggedFiles(hook, root, path, touches).catch(() => 0);
    if (files === 0) return;
    const line = state?.workflow?.active ? `\n${reminderLine(state.workflow)}` : "";
    const counted = files === 1 ? "1 file has" : `${files} files have`;
    return block(
      `${counted} changed on this branch, but ${oneLine(shortPath(path, root))} has not. ${this.instead}${line}`,
    );
  },
});

export async function onStop(hook: Hook<"Stop">): Promise<Findings> {
  if (hook.event.stop_hook_active) return;
  const root = treeRoot(hook, hook.event.cwd);
  return judge([reminder, changelogGate], { root, state: await readState(hook, root) }, hook);
}
