/** Tells the model where the work stands as a session starts, and again after a compaction. */
import { context, type Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { treeRoot } from "../../kernel/scope.ts";
import { clip, code, count, printable } from "../../kernel/text.ts";
import { MAX_RECALL_CHARS } from "./limits.ts";
import { options } from "./options.ts";
import { BRANCHES } from "./ports.ts";
import { readState, reminderLine, type State } from "./state.ts";
import { type Touch, touchesLog } from "./touches.ts";

interface Tree {
  readonly root: string;
  readonly state: State | null;
}

/** What git cannot tell in time is left unsaid. */
const unsaid = (): undefined => undefined;

const branchNote = rule<Tree, "SessionStart">({
  id: "workflow/branch",
  outcome: "context",
  finds: "A session that starts in a repository while the repostate slice, which names the branch too, is off.",
  why: "The model would otherwise guess the branch.",
  instead: "Nothing needs doing.",
  async check({ root }, { world, config }) {
    const head = config.isOn("repostate") || !world.files.checkout(root)
      ? null
      : await world.git.head(root).catch(unsaid);
    if (!head) return;
    return context(
      head.branch === null ? `Detached at ${code(head.commit ?? "")}.` : `On branch ${code(head.branch, 200)}.`,
    );
  },
});

const drift = rule<Tree, "SessionStart">({
  id: "workflow/drift",
  outcome: "context",
  finds: "A local default branch that is behind `origin`, at startup or on resuming.",
  why: "New work would start from old code.",
  instead: "Pull it before starting new work.",
  check: ({ root }, hook) => driftFact(root, hook).catch(unsaid),
});

async function driftFact(root: string, { event, world, config }: Hook<"SessionStart">): Promise<Findings | string> {
  if (event.source !== "startup" && event.source !== "resume" || !world.files.checkout(root)) return;
  const branches = world.use(BRANCHES);
  if (!await branches.hasOrigin(root)) return;
  const trunk = await branches.defaultBranch(root);
  if (trunk === null) return context("The drift check was skipped: there is no `origin/HEAD`, `main` or `master`.");
  if (!await branches.fetchBranch(root, trunk, config.values(options).fetchSeconds * 1000)) return;
  const behind = await branches.behind(root, trunk);
  if (behind) return `Local ${code(trunk, 200)} is ${count(behind, "commit")} behind ${code(`origin/${trunk}`, 200)}.`;
}

const stateNote = rule<Tree, "SessionStart">({
  id: "workflow/state",
  outcome: "context",
  finds: "A session that starts with an active workflow, or goes on after a compaction with a state file.",
  why: "A new or summarized context no longer knows where the work stands.",
  instead: "Carry on from the next step.",
  async check({ root, state }, hook) {
    if (!state) return;
    if (!state.workflow) return context(`${state.fault} Nothing ships until it is mended.`);
    const { workflow, name } = state;
    // An edit under .claude/ would leave an unattended session waiting at a dialog.
    const how = name.startsWith(".claude/") ? "; update it with `claudetto workflow set`" : "";
    const line = workflow.active ? `${reminderLine(workflow)} (from ${name}${how})` : "";
    if (hook.event.source !== "compact") return line ? context(line) : undefined;
    const { openGates, standings } = await import("./gates.ts");
    const gates = workflow.active ? openGates(await standings(hook, root, workflow)).join(" ") : "";
    const parts = Object.entries({ "Open gates": gates, Now: workflow.now, Blockers: workflow.blockers })
      .filter(([, text]) => text !== "").map(([title, text]) => `${title}: ${printable(text)}`);
    const recalled = [line || parts.length > 0 && `From ${name}:`, ...fitted(parts, MAX_RECALL_CHARS - line.length)];
    return recalled[0] ? context(recalled.join("\n")) : undefined;
  },
});

/** Cuts the texts to `room` in all. A short one leaves its share to the others, and a long one crowds out none. */
function fitted(texts: readonly string[], room: number): string[] {
  const cut = [...texts];
  const shortestFirst = [...texts.keys()].sort((a, b) => texts[a].length - texts[b].length);
  for (const [done, i] of shortestFirst.entries()) {
    cut[i] = clip(texts[i], Math.floor(room / (texts.length - done)) - 1);
    room -= cut[i].length + 1;
  }
  return cut;
}

const memoryNote = rule<Tree, "SessionStart">({
  id: "workflow/memory",
  outcome: "context",
  finds: "A session that goes on after a compaction.",
  why: "Lessons that live only in the summary are lost with the session.",
  instead: "Save them to auto memory.",
  async check({ state }, hook) {
    const advice = hook.event.source === "compact" && (await import("./compaction.ts")).savingAdvice(state, hook);
    if (advice) return context(`Save what is not yet saved: ${advice}.`);
  },
});

export const RULES = [branchNote, drift, stateNote, memoryNote];

export async function onSessionStart(hook: Hook<"SessionStart">): Promise<Findings> {
  const { event, world } = hook;
  if (event.source !== "compact") world.store.append(touchesLog(hook), { began: world.clock.now() } satisfies Touch);
  const root = treeRoot(hook, event.cwd);
  return judge(RULES, { root, state: await readState(hook, root) }, hook);
}
