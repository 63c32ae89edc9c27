import { dirname } from "pathe";
import type { Config } from "../../kernel/config/config.ts";
import { type Finding, notice } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, type Rule, rule } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { code, oneLine, shortPath } from "../../kernel/text.ts";
import { MAX_MESSAGE_CHARS } from "./limits.ts";
import { type Declared, options } from "./options.ts";
import { hasArgument, placed, reaches, runs } from "./patterns.ts";

/** One call of a command, or null for the call of a file tool. */
type Subject = Call | null;

function listed(value: string | readonly string[] = []): string[] {
  return [value].flat().filter((item) => item.trim() !== "");
}

function idOf({ name }: Declared): string {
  return `custom/${
    name.toLowerCase().replace(/^custom\//, "").match(/[\p{L}\p{N}_]+/gu)?.join("-").slice(0, 64) ?? "rule"
  }`;
}

function canMatch({ program, paths }: Declared): boolean {
  return listed(program).length + listed(paths).length > 0;
}

export function rulesIn(config: Config): Rule<Subject>[] {
  return config.values(options).rules.filter(canMatch).map((declared) =>
    rule<Subject>({
      id: idOf(declared),
      outcome: declared.outcome ?? "ask",
      finds: described(declared),
      why: "The config says so.",
      instead: oneLine(declared.message, MAX_MESSAGE_CHARS),
      check: (call, hook) => factOf(declared, call, hook),
    })
  );
}

function described({ program, args, unless, paths }: Declared): string {
  const part = (lead: string, value: Declared["args"], joint: string): string =>
    listed(value).length > 0 ? `${lead} ${listed(value).map((item) => code(item)).join(` ${joint} `)}` : "";
  return `A call${part(" of", program, "or")}${part(" with", args, "and")}${part(" on", paths, "or")}${
    part(", without", unless, "or")
  }.`;
}

async function factOf(declared: Declared, call: Subject, hook: Hook<"PreToolUse">): Promise<string | undefined> {
  const [programs, args, unless, paths] = [declared.program, declared.args, declared.unless, declared.paths].map((
    value,
  ) => listed(value));
  if (programs.length > 0 && !(call && programs.some((program) => runs(call, program)))) return;
  const has = (pattern: string): boolean => call !== null && hasArgument(call, pattern);
  if (!args.every(has) || unless.some(has)) return;
  const subject = call
    ? code([call.program, ...call.args.map(({ text }) => text)].join(" ").trim() || ">")
    : `This ${hook.event.tool_name}`;
  if (paths.length === 0) return `${subject} meets a rule in the config.`;

  const { world: { files, env }, project } = hook;
  const anyAccess = (declared.access ?? (programs.length > 0 ? "any" : "write")) === "any";
  const touches = await (await import("./touches.ts")).touchesOf(call, hook);
  const touched = touches.find(({ path, writes, deep }) => {
    if (!writes && !anyAccess) return false;
    const checkout = files.checkout(dirname(path));
    const worktree = checkout && checkout.main === files.checkout(project.root())?.main ? [checkout.root] : [];
    const patterns = [project.root(), files.realPath(project.root()), ...worktree]
      .flatMap((root) => paths.flatMap((pattern) => placed(pattern, root, env.places().home)));
    return [path, files.realPath(path)].some((named) => patterns.some((pattern) => reaches(named, pattern, deep)));
  });
  return touched &&
    `${subject} ${touched.writes ? "changes" : "uses"} ${code(shortPath(touched.path, project.root()), 200)}.`;
}

export async function onCall(hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const rules = rulesIn(hook.config);
  const subjects = "command" in hook.event.tool_input ? (await hook.script()).calls : [null];
  return (await Promise.all(subjects.map((subject) => judge(rules, subject, hook)))).flat();
}

/** A rule that can never fire would look like one that has found nothing. */
export function onSessionStart({ config }: Hook<"SessionStart">): Finding[] {
  return config.values(options).rules.filter((declared) => !canMatch(declared))
    .map((declared) =>
      notice(`claudetto: ${idOf(declared)} has neither "program" nor "paths", so it matches nothing.`)
    );
}
