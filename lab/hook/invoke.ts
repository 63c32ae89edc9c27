/** Starts a command hook the way Claude Code does. */
import { join } from "pathe";
import { oneLine } from "../../hooks/kernel/text.ts";
import { type Exit, runProcess } from "../../hooks/adapters/process.ts";
import { cleanEnv, type Folders } from "../sandbox/folders.ts";
import type { HookOptions } from "./effect.ts";

/** A hook of type `command`, as a settings file declares it. */
export interface CommandHook extends HookOptions {
  command: string;
  /** With these, no shell is used. */
  args?: string[];
  shell?: string;
  /** In seconds. */
  timeout?: number;
  if?: string;
}

/** The variables that a hook finds in a sandbox. `pluginRoot` is for a plugin's hook. */
export function hookEnv(folders: Folders, pluginRoot?: string): Record<string, string> {
  return {
    ...cleanEnv(folders),
    CLAUDECODE: "1",
    CLAUDE_PROJECT_DIR: folders.project,
    CLAUDE_ENV_FILE: join(folders.home, ".session-env.sh"),
    ...pluginRoot && { CLAUDE_PLUGIN_ROOT: pluginRoot, CLAUDE_PLUGIN_DATA: folders.home },
  };
}

/** Fills in the three folders that Claude Code knows by name. It expands nothing else in the exec form. */
export function fillFolders(text: string, env: Record<string, string>): string {
  return text.replace(/\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\}/g, (whole, name) => env[name] ?? whole);
}

/** Runs a hook on one payload. One that cannot start ends as it would under a shell, with code 126 or 127. */
export async function invokeHook(
  hook: CommandHook,
  stdin: string,
  place: { cwd: string; env: Record<string, string>; timeoutMs: number },
): Promise<Exit> {
  const [program, ...args] = hook.args
    ? [hook.command, ...hook.args].map((word) => fillFolders(word, place.env))
    : [...shellOf(hook), hook.command];
  try {
    return await runProcess({ program, args, stdin, ...place });
  } catch (cause) {
    const isMissing = cause instanceof Deno.errors.NotFound;
    const stderr = `${program}: ${isMissing ? "not found" : "not executable"}`;
    return { code: isMissing ? 127 : 126, stdout: "", stderr, ms: 0, timedOut: false };
  }
}

function shellOf(hook: CommandHook): string[] {
  if (hook.shell === "powershell") return ["pwsh", "-NoProfile", "-NonInteractive", "-Command"];
  return [Deno.build.os === "windows" ? "bash" : "/bin/sh", "-c"];
}

/** A command for a report. Its end tells most, since it names the script. */
export function shortCommand(text: string): string {
  const line = oneLine(text.replace(/"?\$\{?CLAUDE_(PLUGIN_ROOT|PROJECT_DIR)\}?"?\//g, "").replaceAll('"', ""), 10_000);
  return line.length > 44 ? `…${line.slice(-43)}` : line;
}
