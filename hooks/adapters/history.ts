import type { Host } from "../kernel/world.ts";
import type { Commits, History } from "../slices/floor/history_port.ts";
import { MAX_COMPARED_FILES, MAX_REFLOG_ENTRIES } from "../slices/floor/limits.ts";
import { statOf } from "./disk.ts";
import { gitOutput, runGit } from "./git_process.ts";

export default function historyPort(host: Host): History {
  // Git fails for a ref that is not there, which is an answer. A git that cannot be started gives none.
  async function lines(root: string, args: readonly string[]): Promise<string[]> {
    const ran = await runGit(host, root, args);
    if (!ran) throw new Error("git is not on the hook's PATH");
    return ran.code === 0 ? ran.stdout.split("\n").filter(Boolean) : [];
  }

  // Names from a command arrive as `refs/…` or `^name`, so git takes none for an option.
  async function commits(root: string, revisions: readonly string[]): Promise<Commits> {
    const found = await lines(root, ["log", "--ignore-missing", "--format=-%s", ...revisions, "--"]);
    return { count: found.length, subject: found[0]?.slice(1) ?? "" };
  }

  return {
    refs: (root, patterns) => lines(root, ["for-each-ref", "--format=%(refname)", "--", ...patterns]),
    heldOnlyBy(root, tips, going, kept) {
      const gone = [...going, "refs/stash", "refs/remotes/*/HEAD"].map((ref) => `--exclude=${ref}`);
      return commits(root, [...tips, ...kept.map((name) => `^${name}`), "--not", ...gone, "--glob=refs/*"]);
    },
    async missingFrom(root, tip, other, ever) {
      const walk = ["rev-list", "--walk-reflogs", `--max-count=${MAX_REFLOG_ENTRIES}`, "--end-of-options", other, "--"];
      const past = ever ? await lines(root, walk) : [];
      return commits(root, [tip, ...[other, ...past].map((name) => `^${name}`)]);
    },
    stashes: (root) => lines(root, ["log", "--walk-reflogs", "--format=%gs", "refs/stash", "--"]),
    async isApplied(root, tip) {
      const stash = tip.startsWith("refs/stash");
      const changes = async (...range: string[]): Promise<string[]> =>
        (await gitOutput(host, root, ["diff-tree", "-r", "-z", "--no-commit-id", ...range, "--"]))?.split("\0") ?? [];
      // A stash keeps its untracked files in a third parent.
      const fields = (await Promise.all(
        stash ? [changes(`${tip}^`, tip), changes("--root", `${tip}^3`)] : [changes("--merge-base", "HEAD", tip)],
      )).flat().filter(Boolean);
      const files = fields.flatMap((line, at) => at % 2 ? [] : [{ id: line.split(" ")[3], path: fields[at + 1] }]);
      if (files.length === 0 || files.length > MAX_COMPARED_FILES) return false;
      const present = files.filter(({ id }) => !/^0+$/.test(id));
      if (files.some((file) => present.includes(file) !== Boolean(statOf(`${root}/${file.path}`)?.isFile))) {
        return false;
      }
      const stdin = present.map(({ path }) => `${path}\n`).join("");
      const hashed = await runGit(host, root, ["hash-object", "--no-filters", "--stdin-paths"], { stdin });
      return hashed?.stdout === present.map(({ id }) => `${id}\n`).join("");
    },
    onlyInReflogs: (root) => commits(root, ["--reflog", "--not", "--all"]),
    async dangling(root) {
      const found = await lines(root, ["fsck", "--connectivity-only", "--dangling", "--no-progress"]);
      const ids = found.flatMap((line) => /^dangling commit (\w+)/.exec(line)?.[1] ?? []);
      if (ids.length === 0) return { count: 0, subject: "" };
      return { ...await commits(root, ["--no-walk", ...ids.slice(0, MAX_REFLOG_ENTRIES)]), count: ids.length };
    },
    async pushDefaults(root, named) {
      const [[branch = null], settings, heads] = await Promise.all([
        lines(root, ["branch", "--show-current"]),
        lines(root, [
          "config",
          "--get-regexp",
          "^(push\\.default|remote\\.pushdefault|branch\\..*\\.(.*remote|merge))$",
        ]),
        lines(root, ["for-each-ref", "--format=%(symref)", "refs/remotes/*/HEAD"]),
      ]);
      const setting = (key: string): string | undefined =>
        settings.findLast((line) => line.startsWith(`${key} `))?.slice(key.length + 1);
      const remote = named ?? setting(`branch.${branch}.pushremote`) ?? setting("remote.pushdefault") ??
        setting(`branch.${branch}.remote`) ?? "origin";
      const mode = setting("push.default") ?? "";
      const upstream = /^(upstream|tracking)$/.test(mode) && setting(`branch.${branch}.merge`);
      const prefix = `refs/remotes/${remote}/`;
      return {
        remote,
        branch,
        destination: mode === "matching" ? "*" : upstream ? upstream.replace("refs/heads/", "") : branch,
        remoteHead: heads.find((head) => head.startsWith(prefix))?.slice(prefix.length) ?? null,
      };
    },
  };
}
