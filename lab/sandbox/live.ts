/** Claude Code on the real API, apart from the user's setup. */
import { join } from "pathe";
import type { Cli } from "../../hooks/kernel/command.ts";
import { listOf, oneLine } from "../../hooks/kernel/text.ts";
import { type Fields, isFields, parseFields } from "../../hooks/kernel/values.ts";
import { folderEnv, type Sandbox } from "./folders.ts";

/** What a parent session sets, and what would lead a program back to the user's own folders. */
const DROPPED = /^(CLAUDE|AI_AGENT$|XDG_(CONFIG|DATA|STATE|CACHE)_HOME$)/;
/** How the user reaches the model, which the sandbox needs too. */
const KEPT = /^CLAUDE_CODE_(OAUTH_TOKEN|GIT_BASH_PATH|USE_\w+|SKIP_\w+_AUTH|DISABLE_NONESSENTIAL_TRAFFIC)$/;
const LOGIN = /^(ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_(OAUTH_TOKEN|USE_\w+))$/;

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
};

/** The user's environment without the parent session's variables, or those that the user's settings set. */
export function liveEnv(cli: Cli, sandbox: Sandbox): Record<string, string> {
  const { env } = settingsAt(cli, join(cli.world.env.places().claude, "settings.json"));
  const isKept = (name: string): boolean =>
    name === "CLAUDE_CODE_OAUTH_TOKEN" || name === "PATH" ||
    !(isFields(env) && name in env) && (KEPT.test(name) || !DROPPED.test(name));
  const kept = Object.entries(cli.host.environment()).filter(([name]) => isKept(name));
  return { ...Object.fromEntries(kept), ...folderEnv(sandbox) };
}

/** What the user should know before a live run. */
export function liveWarnings(cli: Cli, sandbox: Sandbox, args: string[], settings: Fields = {}): string[] {
  const warnings: string[] = [];
  const hasLogin = Object.entries(liveEnv(cli, sandbox)).some(([name, value]) => value && LOGIN.test(name)) ||
    cli.world.files.stat(join(sandbox.config, ".credentials.json"));
  if (!hasLogin) {
    warnings.push("The sandbox has no login. Run /login in it, or set CLAUDE_CODE_OAUTH_TOKEN (claude setup-token).");
  }

  const words = args.flatMap((arg) => arg.startsWith("--model=") ? arg.split("=") : arg);
  const model = words.includes("--model") ? words[words.lastIndexOf("--model") + 1] : undefined;
  const managed = join(MANAGED_FOLDERS[Deno.build.os] ?? "/etc/claude-code", "managed-settings.json");
  const available = [settingsAt(cli, managed), settings, settingsAt(cli, join(sandbox.config, "settings.json"))]
    .map(({ availableModels }) => availableModels).find(Array.isArray)?.map(String);
  if (model && available && !available.some((name) => model.includes(name) || name.includes(model))) {
    warnings.push(`${oneLine(model)} is not in availableModels (${listOf(available, 9)}), so another model will run.`);
  }
  return warnings;
}

function settingsAt({ world }: Cli, path: string): Fields {
  return parseFields(world.files.read(path) ?? "") ?? {};
}
