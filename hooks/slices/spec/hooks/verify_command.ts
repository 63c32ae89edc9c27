/** The command that `spec verify` runs is in a file, so the guards are shown it as if it had been typed. */
import { dispatch } from "../../../kernel/dispatch.ts";
import { type Finding, isObjection } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import type { Call } from "../../../kernel/shell/script.ts";
import { isGuardHandler } from "../../../kernel/slice.ts";
import { code } from "../../../kernel/text.ts";
import { loadChange } from "../store/change.ts";
import { changesHolding, folderNamed, openChanges } from "../store/changes.ts";
import { sameId, Store } from "../store/store.ts";

/** Where the package's name is known only at run time, it could be any that is under way. */
function commandsOf(store: Store, call: Call): string[] {
  const word = call.operands(["--in"])[2];
  if (!word) return [];
  const [id, change] = word.text.split("/").reverse();
  if (word.known && change !== undefined && !folderNamed(store, change)) return [];
  return (word.known ? changesHolding(store, word.text) : openChanges(store))
    .flatMap((logged) => loadChange(store, logged).packages)
    .filter((pack) => word.known ? sameId(pack.id, id) : pack.state === "doing").map(({ verify }) => verify);
}

export async function onVerify(calls: readonly Call[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const slices = hook.slices.map((slice) => ({
    ...slice,
    handlers: slice.name === hook.slice ? [] : slice.handlers?.filter(isGuardHandler),
  }));
  const found: Finding[] = [];
  for (const call of calls) {
    const store = new Store(hook.world, call.cwd ?? hook.event.cwd);
    const cwd = call.path(call.option("--in") ?? "") ?? store.tree;
    for (const command of new Set(commandsOf(store, call))) {
      const event = { ...hook.event, cwd, tool_name: "Bash", tool_input: { command } };
      const { findings } = await dispatch(event, { ...hook, slices });
      const lead = `The package's verify command is ${code(command)}.`;
      found.push(
        ...findings.filter(isObjection).map((objection) => ({ ...objection, text: `${lead} ${objection.text}` })),
      );
    }
  }
  return found;
}
