/** The drift check at session start. It changes nothing, and a fact that cannot be read gives no line. */
import { clientSettings } from "../../kernel/client_settings.ts";
import { enabledHandlers } from "../../kernel/dispatch.ts";
import { context, type Finding, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, type Rule, rule } from "../../kernel/rule.ts";
import type { Scope } from "../../kernel/scope.ts";
import { firstTime, storeKey } from "../../kernel/store.ts";
import { listOf } from "../../kernel/text.ts";
import { clientVersion, type Difference, DIFFERENCES } from "./differences.ts";
import { type Installed, isBySetup, oursIn, unregistered, wholePlugins } from "./installed.ts";
import { registrationsOf } from "./registrations.ts";

/** Nothing when the fact cannot be read. */
export async function found(difference: Difference, scope: Scope, client?: string): Promise<string | undefined> {
  try {
    return await difference.find(scope, client);
  } catch {
    return;
  }
}

/** The hooks that the config needs and `installed` lacks. */
export function missingHooks({ slices, config }: Scope, installed: readonly Installed[]): string[] {
  return unregistered(registrationsOf(enabledHandlers(slices, config).map(({ handler }) => handler)), installed);
}

const differences = DIFFERENCES.map((difference) =>
  rule<void, "SessionStart">({
    ...difference,
    async check(_, hook) {
      const fact = await found(difference, hook, clientVersion(hook.world));
      if (fact && hook.world.store.claim(`setup/told/${storeKey(fact)}`)) return fact;
    },
  })
);

const missing = rule<readonly Installed[], "SessionStart">({
  id: "setup/missing-hooks",
  outcome: "notice",
  finds: "A config that needs hook events or tools which the settings do not register.",
  why: "Those features and guards would seem to be on, and never run.",
  instead: "Run `claudetto setup --apply` here, with the scope that you installed in.",
  check(installed, hook) {
    const names = installed.length > 0 ? missingHooks(hook, installed) : [];
    if (names.length > 0) return `The config needs hooks that are not installed: ${listOf(names)}.`;
  },
});

const droppedServer = rule<readonly Installed[], "SessionStart">({
  id: "setup/dropped-server",
  outcome: "notice",
  finds: "Resident hooks in a session that was started with `--strict-mcp-config` (seen on Linux only).",
  why: "That flag drops their server, so every guarded call is blocked.",
  instead: "Leave the flag out, or run `claudetto setup --apply --spawned`.",
  check(installed, { world }) {
    const pid = installed.some(({ hook }) => hook.type === "mcp_tool") && world.env.get("CLAUDE_PID");
    if (!pid || !world.files.read(`/proc/${Number(pid)}/cmdline`)?.split("\0").includes("--strict-mcp-config")) return;
    return "`--strict-mcp-config` drops the resident server, so every guarded call of this session will be blocked.";
  },
});

export const RULES: readonly Rule<never, "SessionStart">[] = [...differences, missing, droppedServer];

export async function onSessionStart(hook: Hook<"SessionStart">): Promise<Finding[]> {
  const notes = await judge(differences, undefined, hook);
  const faults = await judge([missing, droppedServer], installedHooks(hook), hook);
  const told = faults.flatMap((fault) =>
    fault.kind === "notice" && firstTime(hook.world.store, hook.session, fault.text)
      ? { ...notice(`claudetto: ${fault.text}`), rule: fault.rule }
      : []
  );
  return [
    ...notes.length > 0 ? [context("Tell the user briefly what claudetto found in their setup:")] : [],
    ...notes,
    ...told,
  ];
}

/** The whole plugin registers every event, so nothing can be missing beside it. */
function installedHooks(scope: Scope): Installed[] {
  try {
    const settings = clientSettings(scope);
    const installed = settings.flatMap(oursIn);
    return installed.some(isBySetup) && wholePlugins(settings).length === 0 ? installed : [];
  } catch {
    return [];
  }
}
