import type { Host } from "../kernel/world.ts";
import type { Branches } from "../slices/workflow/ports.ts";
import { gitList, gitOutput, runGit } from "./git_process.ts";

const ORIGIN = "refs/remotes/origin/";
const LOCAL = "refs/heads/";

export default function branchesPort(host: Host): Branches {
  const commitOf = (root: string, ref: string): Promise<string | null> =>
    gitOutput(host, root, ["rev-parse", "--quiet", "--verify", `${ref}^{commit}`]);
  const differing = (root: string, ...range: string[]): Promise<string[] | null> =>
    gitList(host, root, ["diff", "--name-only", "--find-renames", "-z", ...range, "--"]);

  return {
    async defaultBranch(root) {
      const refs = [`${ORIGIN}HEAD`, `${LOCAL}main`, `${LOCAL}master`];
      const listed = await gitOutput(host, root, ["for-each-ref", "--format=%(refname) %(symref)", ...refs]);
      const targets = new Map(listed?.split("\n").map((line) => line.split(" ") as [string, string]));
      const remote = targets.get(refs[0]);
      if (remote?.startsWith(ORIGIN)) return remote.slice(ORIGIN.length);
      return refs.slice(1).find((ref) => targets.has(ref))?.slice(LOCAL.length) ?? null;
    },
    hasOrigin: async (root) => await gitOutput(host, root, ["config", "--get", "remote.origin.url"]) !== null,
    async fetchBranch(root, branch, timeoutMs) {
      // With `--refmap=`, the configured refspecs move no other ref.
      const only = ["--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--refmap="];
      const args = ["fetch", ...only, "origin", `+${LOCAL}${branch}:${ORIGIN}${branch}`];
      return (await runGit(host, root, args, { timeoutMs }))?.code === 0;
    },
    async behind(root, branch) {
      const counted = await gitOutput(host, root, [
        "rev-list",
        "--count",
        `${LOCAL}${branch}..${ORIGIN}${branch}`,
        "--",
      ]);
      return counted === null ? null : Number(counted);
    },
    async fork(root, branch) {
      const baseWith = (ref: string): Promise<string | null> => gitOutput(host, root, ["merge-base", "HEAD", ref]);
      const [head, local] = await Promise.all([commitOf(root, "HEAD"), baseWith(LOCAL + branch)]);
      const commit = local ?? await baseWith(ORIGIN + branch);
      if (commit === null) return null;
      const [seconds] = (await gitOutput(host, root, ["rev-list", "--timestamp", "-1", commit]) ?? "0").split(" ");
      return { commit, at: Number(seconds) * 1000, isHead: commit === head };
    },
    async changedSince(root, commit) {
      const lists = await Promise.all([differing(root, commit), differing(root, "--cached", commit)]);
      return lists.includes(null) ? null : [...new Set(lists.flat() as string[])];
    },
    async isUntracked(root, path) {
      const listed = await gitList(host, root, ["ls-files", "-z", "--others", "--", `:(icase,literal)${path}`]);
      return Boolean(listed?.length);
    },
    async committedSince(root, commit, since) {
      const range = [`--since=@${Math.floor(since / 1000)} +0000`, `${commit}..HEAD`];
      return [...new Set(await gitList(host, root, ["log", "--format=", "--name-only", "-z", ...range, "--"]))];
    },
    alias: (dir, name) => gitOutput(host, dir, ["config", "--get", `alias.${name}`]),
  };
}
