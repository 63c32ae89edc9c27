/** The settings that a package manager would read, in its order of precedence. */
import { dirname, join, resolve } from "pathe";
import type { Host } from "../../kernel/world.ts";
import type { Install } from "../../slices/repostate/ports.ts";
import { realPathOf, statOf } from "../disk.ts";
import { which } from "../files.ts";
import { placesOf } from "../host.ts";
import { foldersAround, manifestIn } from "./known.ts";
import { bunfig, npmrc, pnpmWorkspace, type Settings, yarnrc, yarnrcYml } from "./settings_files.ts";

export interface Layer {
  readonly settings: Settings;
  /** A project's file is whatever its authors wrote, and a command is whatever the model wrote. */
  readonly origin: "user" | "project" | "command";
}

const OWN_VARIABLES = {
  npm: [],
  pnpm: ["pnpm_config_registry", "PNPM_CONFIG_REGISTRY"],
  yarn: ["YARN_NPM_REGISTRY_SERVER", "YARN_REGISTRY"],
  bun: ["BUN_CONFIG_REGISTRY"],
} as const;

function fromVariables({ manager }: Install, variables: Readonly<Record<string, string>>): Settings {
  const shared = Object.entries(variables).flatMap(([name, value]) => {
    const key = value && /^npm_config_(.+)/i.exec(name)?.[1];
    return key ? [[key.startsWith("//") ? key : key.toLowerCase(), value]] : [];
  });
  const registry = OWN_VARIABLES[manager].map((name) => variables[name]).find(Boolean);
  return { ...Object.fromEntries(shared), ...registry && { registry } };
}

/** The folders whose files count as the project's, nearest first. */
function projectFolders({ manager, dir, global }: Install, home: string): string[] {
  if (global) return [];
  const around = foldersAround(dir).filter((folder) => folder !== home);
  if (manager === "yarn") return around;
  const own = around.find((folder) => statOf(join(folder, "package.json"))) ?? dir;
  const root = around.find((folder) => manifestIn(folder)?.workspaces || statOf(join(folder, "pnpm-workspace.yaml")));
  // npm reads only the workspace root's file.
  return [...new Set(manager === "npm" ? [root ?? own] : [own, root ?? own])].filter((folder) => folder !== home);
}

/** A folder's files, the strongest first. */
function filesIn({ manager }: Install, folder: string, npmrcPath: string, dot = ""): Promise<Settings[]> {
  const own = {
    npm: () => [],
    pnpm: () => [pnpmWorkspace(join(folder, "pnpm-workspace.yaml"))],
    yarn: () => [yarnrcYml(join(folder, ".yarnrc.yml"))],
    bun: () => [bunfig(join(folder, `${dot}bunfig.toml`))],
  }[manager]();
  return Promise.all([...own, npmrc(npmrcPath), ...manager === "yarn" ? [yarnrc(join(folder, ".yarnrc"))] : []]);
}

export async function layersOf(host: Host, install: Install): Promise<Layer[]> {
  const { home } = placesOf(host);
  const commanded = { ...fromVariables(install, install.env), ...install.flags };
  const ambient = fromVariables(install, host.environment());
  const pathOf = (setting: string): string => resolve(install.dir, setting.replace(/^~(?=\/)/, home));
  const node = which(host, "node");
  const prefix = ambient.prefix ?? (node && dirname(dirname(realPathOf(node))));
  const machines = ambient.globalconfig ?? (prefix && join(prefix, "etc/npmrc"));
  const layers = (origin: Layer["origin"], all: readonly Settings[]): Layer[] =>
    all.map((settings) => ({ settings, origin }));
  const projects = await Promise.all(
    projectFolders(install, home).map((dir) => filesIn(install, dir, join(dir, ".npmrc"))),
  );
  return [
    ...layers("command", [commanded]),
    ...layers("user", [ambient]),
    ...layers("project", projects.flat()),
    // A file that the command names in place of the user's may be the project's.
    ...commanded.userconfig
      ? layers("project", [npmrc(pathOf(commanded.userconfig))])
      : layers("user", await filesIn(install, home, pathOf(ambient.userconfig ?? "~/.npmrc"), ".")),
    ...layers("user", machines ? [npmrc(machines)] : []),
  ];
}
