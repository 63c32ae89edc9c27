import type { GitPort } from "../kernel/ports/git.ts";
import { printable } from "../kernel/text.ts";
import type { Host } from "../kernel/world.ts";
import { gitOutput, runGit } from "./git_process.ts";

export default function gitPort(host: Host): GitPort {
  const tags = async (dir: string, options: readonly string[], patterns: readonly string[]) => {
    const listed = await gitOutput(host, dir, [
      "for-each-ref",
      "--format=%(refname:lstrip=2)",
      ...options,
      ...patterns,
    ]);
    return listed?.split("\n").filter(Boolean) ?? null;
  };
  return {
    async head(dir) {
      const [ref, commit] = await Promise.all([
        runGit(host, dir, ["symbolic-ref", "--quiet", "HEAD"]),
        gitOutput(host, dir, ["rev-parse", "--quiet", "--verify", "--short", "HEAD"]),
      ]);
      // It exits 1 when detached, and 128 outside a repository.
      if (!ref || ref.code > 1) return null;
      return { branch: ref.stdout.trim().replace(/^refs\/heads\//, "") || null, commit };
    },
    describe: (dir) => gitOutput(host, dir, ["describe", "--tags", "--always"]),
    async existingTags(dir, names) {
      const found = await tags(dir, [], names.map((name) => `refs/tags/${printable(name)}`));
      return found && names.filter((name) => found.includes(name));
    },
    async hasVersionTag(dir) {
      const found = await tags(dir, ["--count=1"], ["refs/tags/**/*[0-9].[0-9]*"]);
      return found && found.length > 0;
    },
  };
}
