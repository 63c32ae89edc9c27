import type { Host } from "../kernel/world.ts";
import type { Tree } from "../slices/floor/tree_port.ts";
import { gitOutput } from "./git_process.ts";

// `matching` names an ignored folder without walking it, which keeps node_modules cheap.
const STATUS = ["status", "--porcelain=v1", "-z", "--no-renames", "--untracked-files=normal", "--ignored=matching"];

export default function treePort(host: Host): Tree {
  return {
    async status(root) {
      const lines = (await gitOutput(host, root, STATUS))?.split("\0").filter(Boolean);
      return lines?.map((line) => ({ code: line.slice(0, 2), path: line.slice(3) })) ?? null;
    },
    async unpushed(root) {
      const [commits, stashes] = await Promise.all([
        gitOutput(host, root, ["rev-list", "--count", "--exclude=refs/stash", "--all", "--not", "--remotes"]),
        gitOutput(host, root, ["rev-list", "--count", "--walk-reflogs", "refs/stash", "--"]),
      ]);
      return commits === null ? null : { commits: Number(commits), stashes: Number(stashes) };
    },
  };
}
