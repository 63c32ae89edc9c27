import type { Port } from "../../kernel/world.ts";

/** One line of `git status`. */
export interface Change {
  /** Git's two letters, for the index and the work tree: `??` is untracked and `!!` is ignored. */
  readonly code: string;
  /** From the top of the work tree. A folder that is untracked or ignored as a whole ends in a slash. */
  readonly path: string;
}

/** What a repository holds that no remote has. */
export interface Unpushed {
  readonly commits: number;
  readonly stashes: number;
}

/** Facts about the work tree whose top is `root`. Each is null without git, or when git cannot read it. */
export interface Tree {
  status(root: string): Promise<Change[] | null>;
  unpushed(root: string): Promise<Unpushed | null>;
}

export const TREE: Port<Tree> = { name: "tree", load: () => import("../../adapters/tree.ts") };
