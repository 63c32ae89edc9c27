import type { Port } from "../../kernel/world.ts";

/** Some commits, and the subject of the newest. */
export interface Commits {
  readonly count: number;
  readonly subject: string;
}

/** What git's settings make of a push that leaves things out. */
export interface PushDefaults {
  readonly remote: string;
  /** The branch that is checked out, or null when detached. */
  readonly branch: string | null;
  /** Where a push with no ref sends it. `*` stands for every branch that the remote has too. */
  readonly destination: string | null;
  /** The remote's default branch, as last fetched. */
  readonly remoteHead: string | null;
}

/** Facts about the history of the repository at `root`. Without git, each throws. */
export interface History {
  /** The full names of the refs that match these patterns. */
  refs(root: string, patterns: readonly string[]): Promise<string[]>;
  /** The commits of `tips` that nothing holds once the refs `going` are gone, but for the revisions `kept`. */
  heldOnlyBy(
    root: string,
    tips: readonly string[],
    going: readonly string[],
    kept: readonly string[],
  ): Promise<Commits>;
  /** The commits of the ref `tip` that the revision `other` lacks. With `ever`, those that its reflog lacks too. */
  missingFrom(root: string, tip: string, other: string, ever: boolean): Promise<Commits>;
  /** The subjects of the stashes, newest first. */
  stashes(root: string): Promise<string[]>;
  /** Whether each file that a branch or stash changes has that very content in the work tree, as after a squash merge. */
  isApplied(root: string, tip: string): Promise<boolean>;
  /** The commits that only a reflog remembers. */
  onlyInReflogs(root: string): Promise<Commits>;
  /** The tips of the commits that not even a reflog remembers. */
  dangling(root: string): Promise<Commits>;
  pushDefaults(root: string, remote: string | null): Promise<PushDefaults>;
}

export const HISTORY: Port<History> = { name: "history", load: () => import("../../adapters/history.ts") };
