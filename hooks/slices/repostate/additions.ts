/** Which registry packages a package manager's call adds, and what the call says about where to get them. */
import type { Call, Word } from "../../kernel/shell/script.ts";
import { ADD_VERBS, type Manager, managerOf } from "./managers.ts";
import type { Install } from "./ports.ts";

const options = (names: string): string[] =>
  names.split(/\s+/).map((name) => name.length > 1 ? `--${name}` : `-${name}`);

const SHARED = "registry tag cache-dir cafile ca loglevel cpu os libc otp userconfig network-concurrency";

/** The options that take a value, which is then no package. */
const VALUED: Readonly<Record<Manager, readonly string[]>> = {
  npm: options(
    `${SHARED} prefix C workspace w omit include cache save-prefix install-strategy before min-release-age scope
    globalconfig location L proxy https-proxy noproxy audit-level only also script-shell maxsockets logs-dir logs-max
    fetch-retries fetch-timeout fetch-retry-mintimeout fetch-retry-maxtimeout lockfile-version allow-git allow-scripts`,
  ),
  pnpm: options(
    `${SHARED} dir C prefix filter F filter-prod store-dir virtual-store-dir modules-dir lockfile-dir reporter
    global-dir allow-build save-catalog-name package-import-method child-concurrency hoist-pattern node-linker
    public-hoist-pattern save-prefix test-pattern changed-files-ignore-pattern fetch-timeout fetch-retries`,
  ),
  yarn: options(`${SHARED} cwd prefix mode cache-folder modules-folder global-folder link-folder preferred-cache-folder
    mutex network-timeout proxy https-proxy use-yarnrc`),
  bun: options(`${SHARED} cwd config c filter F backend linker omit concurrent-scripts minimum-release-age`),
};

/** Options that have a bearing on the registry, by their name in `.npmrc`. */
const SETTING = /^--(?:config\.)?(registry|userconfig|@[\w.-]+:registry)(?:=(.*))?$/s;

export interface Addition extends Install {
  /** The distinct names that it would ask the registry for. */
  readonly names: readonly string[];
}

/** What a call adds, or null when it adds nothing from a registry that can be worked out. */
export function additionOf(call: Call): Addition | null {
  const manager = managerOf(call)!;
  const scoped = call.args.map(({ text }) => text).filter((text) => SETTING.test(text) && !text.includes("="));
  const args = call.parse([...VALUED[manager], ...scoped]);
  if (args.has("--help", "-h") || (manager === "pnpm" && args.has("--workspace"))) return null;

  const words = args.operands.map(({ text }) => text);
  const lead = manager === "yarn" ? { global: 1, workspace: 2 }[words[0]] ?? 0 : 0;
  if (!ADD_VERBS[manager].test(words[lead] ?? "")) return null;
  const names = [...new Set(args.operands.slice(lead + 1).flatMap((word) => registryName(word) ?? []))];

  const folder = args.values(...options(manager === "npm" ? "prefix C" : "dir C cwd")).at(-1);
  const dir = folder ? call.path(folder) : call.cwd;
  const flags = settingsIn(call.args);
  const env = Object.entries(call.env);
  const computed = env.some(([name, { known }]) => !known && /registry|userconfig/i.test(name));
  if (names.length === 0 || dir === null || flags === null || computed) return null;
  return {
    manager,
    dir,
    global: args.has("-g", "--global") || words[0] === "global" || call.option("--location")?.text === "global",
    flags,
    env: Object.fromEntries(env.flatMap(([name, { known, text }]) => known ? [[name, text]] : [])),
    names,
  };
}

/** The registry settings among the arguments, or null when one's value is not known. */
function settingsIn(args: readonly Word[]): Record<string, string> | null {
  const settings: Record<string, string> = {};
  for (const [i, word] of args.entries()) {
    const [, name, inline] = SETTING.exec(word.text) ?? [];
    if (!name) continue;
    if (!(inline === undefined ? args[i + 1] : word)?.known) return null;
    settings[name] = inline ?? args[i + 1].text;
  }
  return settings;
}

const NAME_AND_RANGE = /^((?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*)(?:@(.*))?$/s;

/** The name that a spec is fetched under. Null for a path, URL, repository, tarball or workspace package. */
function registryName({ pieces, known }: Pick<Word, "pieces" | "known">): string | null {
  // Of `name@$VERSION`, the name is still known.
  const [, name, range] = NAME_AND_RANGE.exec(pieces[0].replace(/^npm:/, "")) ?? [];
  if (!name || (!known && range === undefined) || name.startsWith("~")) return null;
  if (range?.startsWith("npm:") && !/^npm:[\d^~<>=*]/.test(range)) return registryName({ pieces: [range], known });
  if (/[:/\\]|^\./.test(range?.replace(/^npm:/, "") ?? "") || /\.(tgz|tar|tar\.gz)$/i.test(range ?? name)) return null;
  return name;
}
