import type { StatusView } from "../../kernel/slice.ts";
import { openChanges, slotsOf, tally } from "./store/changes.ts";
import { Store } from "./store/store.ts";

/** "login 2/5", or the change's state while it has no packages to count. */
export function changeSegment({ world, project }: StatusView): string | undefined {
  try {
    const store = new Store(world, project.root());
    const [change] = openChanges(store);
    if (!change) return;
    const { done, total } = tally(slotsOf(store, change));
    return `${change.id} ${total > 0 ? `${done.length}/${total}` : change.state}`;
  } catch {
    return "spec store unreadable";
  }
}
