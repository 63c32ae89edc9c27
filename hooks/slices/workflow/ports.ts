import type { Port } from "../../kernel/world.ts";

/** Where HEAD left another branch. */
export interface Fork {
  readonly commit: string;
  /** When that was committed. */
  readonly at: number;
  readonly isHead: boolean;
}

/** Paths are relative to `root`. Null is for when git cannot say. */
export interface Branches {
  /** The target of `origin/HEAD`, else local `main`, else local `master`. */
  defaultBranch(root: string): Promise<string | null>;
  hasOrigin(root: string): Promise<boolean>;
  /** Fetches this branch alone from `origin`, and says whether that worked. */
  fetchBranch(root: string, branch: string, timeoutMs: number): Promise<boolean>;
  /** How many commits `origin`'s branch has that the local one lacks. */
  behind(root: string, branch: string): Promise<number | null>;
  /** By the local branch, else by `origin`'s. */
  fork(root: string, branch: string): Promise<Fork | null>;
  /** The tracked files that differ from a commit, in the index or on disk. A renamed one counts once. */
  changedSince(root: string, commit: string): Promise<string[] | null>;
  isUntracked(root: string, path: string): Promise<boolean>;
  /** The files of the commits after `commit` that were made from the time `since` on. */
  committedSince(root: string, commit: string, since: number): Promise<string[]>;
  /** What a git alias stands for. */
  alias(dir: string, name: string): Promise<string | null>;
}

export const BRANCHES: Port<Branches> = {
  name: "branches",
  effects: ["fetchBranch"],
  online: ["fetchBranch"],
  load: () => import("../../adapters/branches.ts"),
};
