import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, rule } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { code } from "../../kernel/text.ts";
import { isScratchPath } from "../floor/api.ts";

export const ownCommand = rule<Call>({
  id: "protect/own-command",
  outcome: "ask",
  firm: true,
  finds:
    "A command that pauses claudetto, trusts a project, changes or removes its setup, or points git away from its hooks.",
  why: "Only the user may loosen what checks the agent.",
  instead: "Tell the user why you need it, and let them confirm it or run it themselves.",
  example: "claudetto pause 30m",
  async check(call, hook) {
    if (call.hasFlag("--help", "-h")) return;
    const isLocal = call.program === "git" && !call.hasFlag("--global", "--system", "-f", "--file") &&
      !call.env.GIT_DIR &&
      !call.gitOptions.some(({ text }) => text.startsWith("--git-dir"));
    // A throwaway repository's hooks check nothing of the project. After a `cd` that may fail, there is no telling.
    if (isLocal && call.cwd && !call.cwdIfCdFails && await isScratchPath(call.cwd, hook)) return;
    const effect = call.program === "git"
      ? gitEffect(call)
      : call.program === "claude"
      ? clientEffect(call)
      : ownEffect(call);
    return effect && `${code([call.program, ...call.args.map(({ text }) => text)].join(" "))} ${effect}.`;
  },
});

function ownEffect(call: Call): string | undefined {
  if (!/^claudetto(@.*|-(linux|darwin|macos|windows|x86|aarch|v?\d).*)?$/.test(call.program)) return;
  const [name, ...rest] = call.operands();
  if (name && !name.known) return "runs a claudetto command that is only known then";
  if (name?.text === "pause") {
    return rest.some(({ text }) => !/^(off|0)$/i.test(text)) ? "switches the guards off for a while" : undefined;
  }
  if (name?.text !== "setup") return;
  if (call.hasFlag("--trust")) return "lets this project's config loosen guards and run programs";
  if (call.hasFlag("--undo")) return "removes claudetto's hooks";
  return call.hasFlag("--apply") || rest.some(({ known }) => !known)
    ? "rewrites Claude Code's hook settings"
    : undefined;
}

function clientEffect(call: Call): string | undefined {
  const words = call.operands(["--scope", "-s"]).map(({ text }) => text).join(" ");
  const removes = /^plugins? (marketplace )?(disable|uninstall|remove|rm)\b/.test(words);
  return removes && (words.includes("claudetto") || call.hasFlag("--all", "-a"))
    ? "removes claudetto's hooks"
    : undefined;
}

function gitEffect(call: Call): string | undefined {
  const words = call.operands(["-f", "--file"]).map(({ text }) => text.toLowerCase());
  const at = words.indexOf("core.hookspath");
  const sets = at < words.length - 1 || words[1] === "unset" || call.hasFlag("--unset", "--unset-all");
  return at >= 0 && sets ? "changes which hooks git runs" : undefined;
}

export async function onCalls(calls: readonly Call[], hook: Hook<"PreToolUse">): Promise<Finding[]> {
  return (await Promise.all(calls.map((call) => judge([ownCommand], call, hook)))).flat();
}
