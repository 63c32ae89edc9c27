import type { Port } from "../../kernel/world.ts";

/** Paths are relative to `root`, and `leftOut` holds git pathspecs. Null is for when git cannot say. */
export interface WorkTree {
  /** A hash of the tracked files and the untracked ones that are not ignored, as they are on disk. */
  hash(root: string, leftOut: readonly string[]): Promise<string | null>;
  /** Those of these files that are not staged as they are. */
  unstaged(root: string, leftOut: readonly string[]): Promise<string[] | null>;
  /** Those of `paths` that git does not ignore. */
  counted(root: string, paths: readonly string[]): Promise<string[]>;
}

export const WORK_TREE: Port<WorkTree> = { name: "workTree", load: () => import("../../adapters/work_tree.ts") };
