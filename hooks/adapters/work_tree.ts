import { join, resolve } from "pathe";
import type { Host } from "../kernel/world.ts";
import type { WorkTree } from "../slices/checks/ports.ts";
import { replaceFile } from "./disk.ts";
import { withScratchIndex } from "./git_index.ts";
import { gitList, gitOutput, runGit } from "./git_process.ts";

// A split index would be written into the repository, and a warning about line endings can be set to be fatal.
const SCRATCH = ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false"];

export default function workTreePort(host: Host): WorkTree {
  /** Tracked files that differ from the index, and untracked ones that are not ignored. A nested repository is none. */
  const unstaged = async (root: string, leftOut: readonly string[]): Promise<string[] | null> => {
    const options = ["-z", "--modified", "--others", "--exclude-standard"];
    const paths = await gitList(host, root, ["ls-files", ...options, "--", ".", ...leftOut.map((at) => `:!${at}`)]);
    // Sorted, so that a file leaves the index before the folder that took its place enters.
    return paths && [...new Set(paths)].filter((path) => !path.endsWith("/")).sort();
  };

  const inIndex = (root: string, pathspecs: readonly string[]): Promise<string[] | null> =>
    pathspecs.length > 0 ? gitList(host, root, ["ls-files", "-z", "--", ...pathspecs]) : Promise.resolve([]);

  return {
    unstaged,
    // The hash is the id of the tree that `git add --all` would make, so staging and committing leave it as it is.
    hash: (root, leftOut) =>
      withScratchIndex(host, root, async (index, scratch) => {
        const [changed, dropped, objects] = await Promise.all([
          unstaged(root, leftOut),
          inIndex(root, leftOut),
          gitOutput(host, root, ["rev-parse", "--git-path", "objects"]),
        ]);
        if (!changed || !dropped || !objects) return null;
        // New objects go to the scratch folder, which borrows the repository's.
        const env = { ...index, GIT_OBJECT_DIRECTORY: scratch };
        replaceFile(join(scratch, "info/alternates"), `${resolve(root, objects)}\n`);
        const steps = [[dropped, ["--force-remove"]], [changed, ["--add", "--remove", "--replace"]]] as const;
        for (const [paths, flags] of steps.filter(([paths]) => paths.length > 0)) {
          const args = [...SCRATCH, "update-index", "--info-only", ...flags, "-z", "--stdin"];
          if (await gitOutput(host, root, args, { env, stdin: `${paths.join("\0")}\0` }) === null) return null;
        }
        return gitOutput(host, root, [...SCRATCH, "write-tree", "--missing-ok"], { env });
      }),
    async counted(root, paths) {
      const ran = await runGit(host, root, ["check-ignore", "-z", "--stdin"], { stdin: `${paths.join("\0")}\0` });
      const ignored = ran?.stdout.split("\0") ?? [];
      return paths.filter((path) => !ignored.includes(path));
    },
  };
}
