import type { Port } from "../../kernel/world.ts";

export interface Synced {
  /** `left` means that another sync is running, or is about to. */
  readonly outcome: "synced" | "left" | "late" | "missing" | "failed";
  readonly why?: string;
}

/**
 * What to do while another sync runs, which may have passed the changed file already: `leave` it at that, `wait` and
 * sync again, or `queue`, which waits unless another caller does.
 */
export type WhenBusy = "leave" | "wait" | "queue";

export interface CodeGraph {
  /** Syncs the graph of the project at `root`, within `limitMs` in all. */
  sync(root: string, limitMs: number, whenBusy: WhenBusy): Promise<Synced>;
}

export const CODE_GRAPH: Port<CodeGraph> = {
  name: "codegraph",
  effects: ["sync"],
  load: () => import("../../adapters/codegraph.ts"),
};
