import { relative } from "pathe";
import { scopeOfTree } from "../../kernel/config/load.ts";
import { deny, type Finding, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import { type Scope, treeRoot } from "../../kernel/scope.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { firstTime } from "../../kernel/store.ts";
import { code, listOf } from "../../kernel/text.ts";
import { folderOf, shipCommandOf } from "./shipments.ts";
import { readState, type State } from "./state.ts";

/** The calls of one command that may ship from one work tree. */
interface Shipment {
  readonly root: string;
  readonly calls: readonly Call[];
  readonly scope: Scope;
  readonly state: State | null;
}

export const shipGate = rule<Shipment>({
  id: "workflow/ship-gate",
  outcome: "deny",
  finds: "A commit, push or pull request while a gate of the active workflow is open.",
  why: "The team's quality steps have not all run on this code.",
  instead: "Clear each open gate, tick it in the state file, and then ship.",
  example: "git push",
  async check({ root, calls, scope, state }, hook) {
    if (!state || state.workflow?.active === false) return;
    const names = await Promise.all(calls.map((call) => shipCommandOf(call, hook)));
    const shipping = calls.findLast((_, i) => names[i]);
    if (!shipping) return;
    const waits = `${listOf([...new Set(names.flatMap((name) => name ? [code(name)] : []))])} must wait`;
    if (!state.workflow) return deny(`${waits}. ${state.fault} Mend the file, so that its gates can be read.`);

    const { openGates, standings } = await import("./gates.ts");
    const all = await standings(scope, root, state.workflow);
    const open = openGates(all);
    if (open.length > 0) return deny(`${waits} for the gates in ${state.name}. ${open.join(" ")}`);
    const proven = all.find(({ gate, listed }) => listed && gate.evidence === "checks");
    const changed = proven ? await changedFirst(shipping, root, scope, hook) : [];
    if (changed.length === 0) return;
    return deny(
      `${waits}: this command first changes ${listOf(changed)}, so ${proven!.gate.marker} would no longer hold. ` +
        "Make that change, run `claudetto checks`, and ship in a call of its own.",
    );
  },
});

export const migrateHint = rule<Shipment>({
  id: "workflow/migrate",
  outcome: "notice",
  finds: "A ship command in a project that has a CONTINUITY.md and no state file.",
  why: "No gate holds without a state file, and CONTINUITY.md is never read.",
  instead: "Run `claudetto workflow migrate` to move its entries into one.",
  async check({ root, calls, state }, hook) {
    if (state || !hook.world.files.stat(`${root}/CONTINUITY.md`)) return;
    const ships = (await Promise.all(calls.map((call) => shipCommandOf(call, hook)))).some(Boolean);
    if (!ships || !firstTime(hook.world.store, hook.session, this.id)) return;
    return notice(`claudetto: this project has a CONTINUITY.md but no state file, so no gate holds. ${this.instead}`);
  },
});

/** The checked files that the command itself writes before it ships. The hash, taken now, cannot show them. */
async function changedFirst(shipping: Call, root: string, scope: Scope, hook: Hook): Promise<string[]> {
  const { calls } = await hook.script();
  const earlier = calls.slice(0, calls.indexOf(shipping));
  if (earlier.length === 0) return [];
  const { writesOf } = await import("../../kernel/shell/writes.ts");
  const paths = earlier.flatMap((call) => writesOf(call))
    .flatMap(({ path }) => path?.startsWith(`${root}/`) ? [relative(root, path)] : []);
  return await (await import("../checks/api.ts")).countedFiles(scope, root, [...new Set(paths)]);
}

export async function onCalls(suspects: readonly Call[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const { calls } = await hook.script();
  const makers = calls.filter(({ program, args }) =>
    program === "mkdir" || /^(init|clone|worktree)$/.test(args[0]?.text)
  );
  const trees = new Map<string, Call[]>();
  for (const call of suspects) {
    const earlier = makers.length > 0 ? makers.filter((maker) => calls.indexOf(maker) < calls.indexOf(call)) : [];
    const folder = folderOf(call, earlier, hook);
    const root = folder === null ? null : rootOf(folder, hook);
    if (root !== null) trees.get(root)?.push(call) ?? trees.set(root, [call]);
  }
  const judged = [...trees].map(async ([root, calls]) => {
    const scope = await scopeOfTree(hook, root);
    const state = await readState(scope, root, treeRoot(hook, hook.event.cwd));
    return judge([shipGate, migrateHint], { root, calls, scope, state }, hook);
  });
  return (await Promise.all(judged)).flat();
}

/** Outside git, only a folder inside the project has the project's state. */
function rootOf(folder: string, { world, project }: Hook): string | null {
  const root = (world.files.checkout(world.files.realPath(folder)) ?? world.files.checkout(folder))?.root;
  return root ?? (`${folder}/`.startsWith(`${project.dir()}/`) ? project.dir() : null);
}
