/** The secrets rule for the Read and Grep tools. */
import { join, resolve } from "pathe";
import type { Finding } from "../../../kernel/finding.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { judge, rule } from "../../../kernel/rule.ts";
import { listPaths } from "../losses.ts";
import { secretKindOf } from "./kinds.ts";
import { ENV_WAYS, READ_SECRETS } from "./rules.ts";

const readSecrets = rule<void>({
  ...READ_SECRETS,
  check(_, hook) {
    const { cwd, tool_name, tool_input: { file_path, path, glob } } = hook.event;
    const given = String(file_path ?? path ?? ".").replace(/^~(?=[\\/]|$)/, () => hook.world.env.places().home);
    const target = resolve(cwd, given);
    // A glob such as `**/.env*` or `{.env,*.ts}` stands for its shortest matches.
    const globs = typeof glob === "string" ? glob.split(/[{},\s]+/).filter((part) => !part.startsWith("!")) : [];
    const picked = globs.map((part) => join(target, part.replaceAll("*", "").replace(/\.$/, "")));
    for (const file of [target, ...picked]) {
      const kind = secretKindOf(file, hook);
      if (kind) {
        return `${tool_name} would show the secrets in ${listPaths([file], hook)}.${kind === "env" ? ENV_WAYS : ""}`;
      }
    }
  },
});

export function onRead(hook: Hook<"PreToolUse">): Promise<Finding[]> {
  return judge([readSecrets], undefined, hook);
}
