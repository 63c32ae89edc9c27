/** The floor in Claude Code's own terms, so that some of it holds where hooks do not run. */
import { isGuard, type RuleInfo } from "../../kernel/rule.ts";
import type { Scope } from "../../kernel/scope.ts";
import type { Fields } from "../../kernel/values.ts";
import { DEFAULTS } from "./entries.ts";
import { options } from "./options.ts";

/** A permission rule has no exceptions, so these name only what is never harmless: not `.env.example` or a public key. */
const DENIED: Readonly<Record<string, readonly string[]>> = {
  "secrets/read": [
    ...[".env", ".env.local", ".env.production"].map((name) => `Read(**/${name})`),
    ...[".ssh/id_rsa", ".ssh/id_ecdsa", ".ssh/id_ed25519", ".gnupg/private-keys-v1.d/**", ".aws/credentials", ".netrc"]
      .map((name) => `Read(~/${name})`),
  ],
  "system/disk": ["mkfs* /dev/*", "wipefs -a *", "diskutil eraseDisk *", "dd *of=/dev/sd*", "dd *of=/dev/nvme*"]
    .map((command) => `Bash(${command})`),
};

export async function floorSettings({ config, slices }: Scope): Promise<Fields> {
  if (!config.isOn("floor")) return {};
  const { denyRules, autoMode } = config.values(options);
  const outcomeOf = (rule: Pick<RuleInfo, "id" | "outcome" | "optIn">): string =>
    config.level(rule, "floor").replace(/^on$/, rule.outcome);
  const deny = Object.keys(DENIED).filter((id) => outcomeOf({ id, outcome: "deny" }) === "deny");
  const rules = (await slices.find(({ name }) => name === "floor")?.rules?.() ?? []).filter(isGuard)
    // These ask about what the reader cannot follow, which is no harm in itself.
    .filter(({ id }) => !id.startsWith("shell/"));
  const told = (outcome: string): string[] => {
    const lines = rules.filter((rule) => outcomeOf(rule) === outcome).map(({ id, finds }) => `${id}: ${finds}`);
    return lines.length > 0 ? [DEFAULTS, ...lines] : [];
  };
  return {
    ...denyRules && { permissions: { deny: deny.flatMap((id) => DENIED[id]) } },
    ...autoMode && { autoMode: { soft_deny: told("ask"), hard_deny: told("deny") } },
  };
}
