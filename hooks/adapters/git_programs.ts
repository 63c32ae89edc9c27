/** Finds the programs that a repository's own config names, and the settings that keep git from running them. */
import { isAbsolute, join } from "pathe";
import { MAX_CONFIG_BYTES } from "../kernel/limits.ts";
import type { Host } from "../kernel/world.ts";
import { readText, realPathOf, statOf, upward } from "./disk.ts";
import { checkout } from "./files.ts";
import { type Additions, gitList, gitOutput, type Setting } from "./git_process.ts";

interface Entry {
  readonly key: string;
  readonly value: string;
  /** Whether the repository set it, and not the user or the machine. */
  readonly own: boolean;
}

/** The keys that name a program, each with what it gets where the user's own config is silent. */
const PROGRAM_KEYS: readonly (readonly [key: RegExp, harmless: string])[] = [
  [/^filter\..*\.(clean|smudge|process)$/s, ""],
  [/^(diff\.external|diff\..*\.(command|textconv)|merge\..*\.driver|lfs\.extension\..*\.(clean|smudge))$/s, "false"],
  [/^(gpg\.(.*\.)?program|gpg\.ssh\.defaultkeycommand|trailer\..*\.(cmd|command))$/s, "false"],
  [/^(core\.alternaterefscommand|hook\..*\.command)$/s, "true"],
];

/** Section and key names have no escapes, so a config without these words holds none of those keys. */
const MAY_NAME_PROGRAM = /\[\s*(filter|diff|merge|lfs|gpg|trailer|hook|include)|alternaterefs/i;

/** These store no file's content. */
const READS = new RegExp(
  "^(status|diff(-\\w+)?|ls-files|log|show|blame|grep|describe|hash-object|update-index|cat-file|" +
    "branch|tag|remote|reflog|rev-list|for-each-ref|shortlog|cherry|patch-id|check-attr)$",
);
const DIFFS = /^(diff(-\w+)?|log|show)$/;
const ENTERS_SUBMODULES = /^(status|diff(-files|-index)?)$/;
const TRANSPORTS = ["file", "git", "http", "https", "ssh"];
const MAX_SUBMODULE_DEPTH = 8;

/** What to add to a subcommand so that it runs nothing of the repository's choosing. */
export async function disarming(host: Host, dir: string, subcommand: string): Promise<Additions> {
  if (subcommand === "fetch") return fetching(host, await entriesIn(host, dir));
  const flags = DIFFS.test(subcommand) ? ["--no-ext-diff", "--no-textconv"] : [];
  const reads = READS.test(subcommand);
  const root = checkout(dir)?.root;
  const enters = !reads || ENTERS_SUBMODULES.test(subcommand) || subcommand === "describe";
  // Listing the submodules costs a process, which a repository that declares none is spared.
  const declares = root !== undefined && statOf(join(root, ".gitmodules")) !== null;
  if (!declares && ENTERS_SUBMODULES.test(subcommand)) flags.push("--ignore-submodules=dirty");
  const searches = root !== undefined && enters && (declares || !ENTERS_SUBMODULES.test(subcommand));
  const repositories = [dir, ...searches ? await submodulesOf(host, root, MAX_SUBMODULE_DEPTH) : []];
  const entries = await Promise.all(repositories.filter(mayNameProgram).map((at) => entriesIn(host, at)));
  return { flags, settings: overridesOf(entries.flat(), reads) };
}

function overridesOf(entries: readonly Entry[], reads: boolean): Setting[] {
  return [...new Set(entries.filter(({ own }) => own).map(({ key }) => key))].flatMap((key): Setting[] => {
    const harmless = PROGRAM_KEYS.find(([pattern]) => pattern.test(key))?.[1];
    if (harmless === undefined) return [];
    if (key.includes("\ufffd")) throw new Error("Cannot run git here: its config has a key that is not UTF-8");
    const users = usersValue(entries, key);
    if (users !== undefined || !key.startsWith("filter.")) return [[key, users ?? harmless]];
    // A write must fail without its filter: what the filter would encrypt would be committed as it is.
    return [[key, harmless], [key.replace(/\w+$/, "required"), String(!reads)]];
  });
}

function usersValue(entries: readonly Entry[], wanted: string): string | undefined {
  return entries.findLast(({ key, own }) => key === wanted && !own)?.value;
}

/** A fetch uses git's own transports, with the user's ssh command and credential helpers, and asks nothing. */
function fetching(host: Host, entries: readonly Entry[]): Additions {
  const helpers = entries.filter(({ key, own }) => !own && /^credential\.(.*\.)?helper$/s.test(key));
  const ssh = host.env("GIT_SSH_COMMAND") || usersValue(entries, "core.sshcommand") ||
    (host.env("GIT_SSH") ? '"$GIT_SSH"' : "ssh");
  const batch = /plink/i.test(ssh + host.env("GIT_SSH")) ? "-batch" : "-o BatchMode=yes -o ConnectTimeout=5";
  // The variable outranks the config, so it must not bring back a transport that the user has forbidden.
  const isAllowed = (name: string): boolean =>
    host.env("GIT_ALLOW_PROTOCOL")?.split(":").includes(name) ??
      (usersValue(entries, `protocol.${name}.allow`) ?? usersValue(entries, "protocol.allow")) !== "never";
  const ownProxy = entries.some(({ key, own }) => own && key === "core.gitproxy");
  return {
    flags: ["--upload-pack=git-upload-pack", "--no-recurse-submodules"],
    settings: [
      ...overridesOf(entries, true),
      // An empty helper clears the list so far.
      ["credential.helper", ""],
      ...helpers.map(({ key, value }): Setting => [key, value]),
      ["credential.interactive", "false"],
      ["http.saveCookies", "false"],
      // Git's HTTP helper outlives a git that was killed, so a stalled one must give up by itself.
      ["http.lowSpeedLimit", "1"],
      ["http.lowSpeedTime", "10"],
    ],
    env: {
      GIT_ALLOW_PROTOCOL: TRANSPORTS.filter(isAllowed).join(":"),
      GIT_SSH_COMMAND: `${ssh} ${batch}`,
      SSH_ASKPASS_REQUIRE: "never",
      GCM_INTERACTIVE: "never",
      ...ownProxy && { GIT_PROXY_COMMAND: host.env("GIT_PROXY_COMMAND") ?? "" },
    },
  };
}

async function entriesIn(host: Host, dir: string): Promise<Entry[]> {
  const fields = (await gitOutput(host, dir, ["config", "--list", "--show-scope", "-z"]))?.split("\0") ?? [];
  return fields.flatMap((scope, i) => {
    if (i % 2 === 1 || i + 1 >= fields.length) return [];
    const [key, ...value] = fields[i + 1].split("\n");
    return [{ key, value: value.join("\n"), own: scope === "local" || scope === "worktree" }];
  });
}

/** Looks at each config that git could come upon from `dir`, a bare repository's too, without starting git. */
function mayNameProgram(dir: string): boolean {
  const pointer = (from: string, name: string): string[] => {
    const text = readText(join(from, name), MAX_CONFIG_BYTES);
    // Git follows a link before a `..` after it, so the path must stay as it is written.
    const target = text?.replace(/^gitdir: /, "").replace(/[\r\n]+$/, "");
    return target ? [isAbsolute(target) ? target : `${from}/${target}`] : [];
  };
  return [...upward(realPathOf(dir))]
    .flatMap((folder) => [folder, join(folder, ".git"), ...pointer(folder, ".git")])
    .filter((gitDir) => statOf(`${gitDir}/HEAD`))
    .map((gitDir) => realPathOf(gitDir))
    .flatMap((gitDir) => [gitDir, ...pointer(gitDir, "commondir")])
    .flatMap((gitDir) => [`${gitDir}/config`, `${gitDir}/config.worktree`])
    .some((path) => statOf(path) && MAY_NAME_PROGRAM.test(readText(path, MAX_CONFIG_BYTES) ?? "[include"));
}

/** Each has a config of its own, and git starts another git in it. */
async function submodulesOf(host: Host, root: string, depth: number): Promise<string[]> {
  if (depth === 0) throw new Error("Cannot run git here: its submodules are nested too deeply");
  const staged = await gitList(host, root, ["ls-files", "--stage", "-z"], { trusted: true }) ?? [];
  const present = staged.filter((line) => line.startsWith("160000"))
    .map((line) => join(root, line.slice(line.indexOf("\t") + 1)))
    .filter((path) => statOf(join(path, ".git")));
  return [...present, ...(await Promise.all(present.map((path) => submodulesOf(host, path, depth - 1)))).flat()];
}
