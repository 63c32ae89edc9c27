import type { Port } from "../../kernel/world.ts";

export interface RepoSize {
  files: number;
  /** Of the files that are not binary. */
  textBytes: number;
}

export interface RepoSizes {
  /** Counts up to `most` files, leaving out dot folders, dependencies and build output. */
  measure(root: string, most: number): Promise<RepoSize>;
}

export const REPO_SIZES: Port<RepoSizes> = { name: "repoSize", load: () => import("../../adapters/repo_size.ts") };
