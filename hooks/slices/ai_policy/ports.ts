import type { Port } from "../../kernel/world.ts";

export interface PolicyFile {
  readonly name: string;
  /** Its start, cut to the length that is quoted. */
  readonly text: string;
}

/** Null stands for a `gh` that is missing, logged out, failing or late. */
export interface GitHub {
  /** The `gh` user's login and organisations, in lower case. */
  owners(): Promise<string[] | null>;
  /** The policy files at the top of `owner/name`. */
  policyFiles(repository: string): Promise<PolicyFile[] | null>;
  /** The GitHub repositories that a checkout's remotes point at, by the remote's name. */
  remotes(dir: string): Promise<Record<string, string>>;
}

export const GITHUB: Port<GitHub> = {
  name: "github",
  online: ["owners", "policyFiles"],
  load: () => import("../../adapters/github.ts"),
};
