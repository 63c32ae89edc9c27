/** The floor in Claude Code's own terms, so that some of it holds where hooks do not run. */
import { isGuard, type RuleInfo } from "../../kernel/rule.ts";
import type { Scope } from "../../kernel/scope.ts";
import type { Fields } from "../../kernel/values.ts";
import { DEFAULTS } from "./entries.ts";
import { options } from "./options.ts";

const DISKS = ["/dev/sd*", "/dev/nvme*"];

/** A deny rule has no exceptions and no pause, so these name only what Claude has no harmless use for. */
const DENIED: Readonly<Record<string, readonly string[]>> = {
  "secrets/read": [
    "Read(**/.env.production.local)",
    ...[".ssh/id_rsa", ".ssh/id_ecdsa", ".ssh/id_ed25519", ".gnupg/private-keys-v1.d/**", ".aws/credentials", ".netrc"]
      .map((name) => `Read(~/${name})`),
  ],
  "system/disk": [
    ...DISKS.flatMap((disk) => [`mkfs* ${disk}`, `wipefs -a ${disk}`, `dd *of=${disk}`]),
    "diskutil eraseDisk *",
  ].map((command) => `Bash(${command})`),
};

/** Denying these would also stop a Write of a new one, `ls -l .env`, and every read in a virtualenv named `.env`. */
const ASKED: typeof DENIED = {
  "secrets/read": [".env", ".env.local", ".env.production"].map((name) => `Read(**/${name})`),
};

/** These turn on what the shell reader cannot follow, or on who runs a harmless command. The classifier knows neither. */
const NO_HARM_IN_ITSELF = /^shell\/|^git\/shared-checkout$/;

export async function floorSettings({ config, slices }: Scope): Promise<Fields> {
  if (!config.isOn("floor")) return {};
  const { denyRules, autoMode } = config.values(options);
  const outcomeOf = (rule: Pick<RuleInfo, "id" | "outcome" | "optIn">): string =>
    config.level(rule, "floor").replace(/^on$/, rule.outcome);
  const standing = (lists: typeof DENIED): string[] =>
    Object.entries(lists).flatMap(([id, list]) => outcomeOf({ id, outcome: "deny" }) === "deny" ? list : []);
  const rules = (await slices.find(({ name }) => name === "floor")?.rules?.() ?? []).filter(isGuard)
    .filter(({ id }) => !NO_HARM_IN_ITSELF.test(id));
  const told = (outcome: string): string[] => {
    const lines = rules.filter((rule) => outcomeOf(rule) === outcome).map(({ id, finds }) => `${id}: ${finds}`);
    return lines.length > 0 ? [DEFAULTS, ...lines] : [];
  };
  return {
    ...denyRules && { permissions: { deny: standing(DENIED), ask: standing(ASKED) } },
    ...autoMode && { autoMode: { soft_deny: told("ask"), hard_deny: told("deny") } },
  };
}
