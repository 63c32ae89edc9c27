/** The resident server, and the ways in which Claude Code ends up without it or with another. */
import { join } from "pathe";
import { upward } from "../../hooks/adapters/disk.ts";
import type { Cli } from "../../hooks/kernel/command.ts";
import { type Fields, isFields, parseFields, textOf } from "../../hooks/kernel/values.ts";
import { companionFolder } from "../../hooks/slices/setup/companion.ts";
import { managedSettings, policyFolder } from "../../hooks/slices/setup/differences.ts";
import { companionId, pluginSwitches } from "../../hooks/slices/setup/installed.ts";
import { SERVER_KEY, SERVER_PLUGIN, serverOf } from "../../hooks/slices/setup/registrations.ts";
import { fillFolders } from "../../lab/hook/invoke.ts";
import { fail, note, type Remark, warn } from "./remark.ts";
import type { Sources } from "./sources.ts";

export interface Server {
  readonly program: string;
  readonly args: string[];
}

const STRICT = "--strict-mcp-config";
const GO_BACK = "run `claudetto setup --apply --spawned`";
const SHELL_FILES = [".bashrc", ".bash_profile", ".bash_aliases", ".profile", ".zshrc", ".config/fish/config.fish"];

function fieldsAt(value: unknown, ...path: string[]): Fields {
  const inner = path.reduce((at, key) => isFields(at) ? at[key] : undefined, value);
  return isFields(inner) ? inner : {};
}

function jsonAt({ world }: Cli, path: string): Fields | null {
  return parseFields(world.files.read(path) ?? "");
}

/** The server of this name, if a plugin that is on would start one. */
export function findServer(cli: Cli, { sources, settings }: Sources, name: unknown): Server | undefined {
  const root = name === serverOf(SERVER_PLUGIN)
    ? pluginSwitches(settings)[companionId(SERVER_PLUGIN)] === true && companionFolder(cli.world, SERVER_PLUGIN)
    : sources.find(({ root }) => root)?.root;
  if (!root) return;
  const { command, args } = fieldsAt(jsonAt(cli, `${root}/.mcp.json`), "mcpServers", SERVER_KEY);
  if (typeof command !== "string" || !Array.isArray(args)) return;
  return { program: fillFolders(command, { CLAUDE_PLUGIN_ROOT: root }), args: args.map(String) };
}

export function residentRemarks(cli: Cli, { sources }: Sources): Remark[] {
  const servers = new Set(sources.flatMap(({ hooks }) => hooks.flatMap(({ hook }) => textOf(hook.server) ?? [])));
  if (servers.size === 0) return [];
  const { files, env } = cli.world;
  const { home, claude } = env.places();
  const userFile = `${env.get("CLAUDE_CONFIG_DIR") ? claude : home}/.claude.json`;
  const aliased = SHELL_FILES.map((name) => `${home}/${name}`).filter((path) =>
    files.read(path)?.split("\n").some((line) => line.includes(STRICT) && !line.trimStart().startsWith("#"))
  );
  const policy = managedSettings(cli.world);
  const limited = policy.allowedMcpServers || policy.deniedMcpServers ||
    files.stat(`${policyFolder(cli.world)}/managed-mcp.json`);
  return [
    ...[...servers].flatMap((server) =>
      clashes(cli, userFile, server).map((path) =>
        fail(
          `${path} has a server named ${server}, which would answer in place of the guards.`,
          `Remove it, or ${GO_BACK}.`,
        )
      )
    ),
    ...aliased.map((path) =>
      warn(
        `${path} passes ${STRICT}, which drops the resident server and so blocks every guarded call.`,
        `Remove it, or ${GO_BACK}.`,
      )
    ),
    ...aliased.length > 0 ? [] : [
      note(
        `A session started with ${STRICT} has no resident server, and blocks every guarded call. If you need that flag, ${GO_BACK}.`,
      ),
    ],
    ...limited
      ? [
        warn(
          "A managed policy limits MCP servers, and may drop the resident one.",
          `If calls are blocked, ${GO_BACK}.`,
        ),
      ]
      : [],
  ];
}

/** The files that give another server the resident one's name. */
function clashes(cli: Cli, userFile: string, server: string): string[] {
  const has = (value: unknown, ...path: string[]): boolean =>
    Object.hasOwn(fieldsAt(value, ...path, "mcpServers"), server);
  const user = jsonAt(cli, userFile);
  const found = has(user) || [cli.project.dir(), cli.project.root()].some((dir) => has(user, "projects", dir))
    ? [userFile]
    : [];
  for (const dir of upward(cli.project.dir())) {
    if (has(jsonAt(cli, join(dir, ".mcp.json")))) found.push(join(dir, ".mcp.json"));
  }
  return found;
}
