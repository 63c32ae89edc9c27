import type { Scope } from "../../kernel/scope.ts";
import { oneLine } from "../../kernel/text.ts";
import type { ActiveChange } from "./api.ts";
import { underWay, unmetDeps } from "./graph.ts";
import { loadChange } from "./store/change.ts";
import { openChanges, tally } from "./store/changes.ts";
import { Store } from "./store/store.ts";

export function readActive({ world, project }: Scope): ActiveChange | undefined {
  try {
    const store = new Store(world, project.root());
    const [logged] = openChanges(store);
    if (!logged) return;
    const change = loadChange(store, logged);
    // Paths are not compared here: a stranger's patterns could make that slow, and this runs in a hook.
    const next = change.packages.find((pack) => pack.state === "planned" && unmetDeps(change, pack).length === 0) ??
      underWay(change)[0];
    return { id: change.id, ...tally(change.packages), next: next && { id: next.id, title: oneLine(next.title, 80) } };
  } catch {
    return;
  }
}
