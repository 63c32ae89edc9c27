/** These changes lose no work, so in a run that nobody watches they pass, and the user gets a list at the end. */
import { ask, context, type Finding, isObjection, notice } from "../../kernel/finding.ts";
import { quickHash } from "../../kernel/hash.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge, type Rule, rule, type RuleInfo } from "../../kernel/rule.ts";
import type { Change } from "./change.ts";
import { MAX_LISTED } from "./limits.ts";

const UNATTENDED = ["bypassPermissions", "auto", "dontAsk"];
const ADVICE = "The user will be told. Undo it unless the task calls for it.";

interface Declared extends Omit<RuleInfo, "outcome"> {
  /** The fact, as a sentence. */
  find(change: Change, hook: Hook<"PreToolUse">): string | undefined | Promise<string | undefined>;
}

/** A rule that asks once for each file, unless nobody is there to answer. A level set in the config always holds. */
export function mildRule({ find, ...info }: Declared): Rule<Change> {
  return rule<Change>({
    ...info,
    outcome: "ask",
    async check(change, hook) {
      const fact = await find(change, hook);
      if (!fact) return;
      const passes = UNATTENDED.includes(hook.event.permission_mode ?? "") &&
        hook.config.level(this, hook.slice) === "on";
      return passes ? context(`${fact} ${ADVICE} (claudetto ${info.id})`) : ask(`${fact} ${info.instead}`, change.path);
    },
  });
}

export const letThrough = rule<readonly string[], "Stop">({
  id: "protect/let-through",
  outcome: "notice",
  firm: true,
  finds: "The end of a turn in which changes that can hide a defect passed unasked, in a mode with no one to ask.",
  why: "A run that ends green may have got there by loosening its checks.",
  instead: "Review them with `git diff`.",
  check(facts) {
    if (facts.length === 0) return;
    const more = facts.length > MAX_LISTED ? [`- and ${facts.length - MAX_LISTED} more`] : [];
    const listed = facts.slice(0, MAX_LISTED).map((fact) => `- ${fact}`);
    return notice(
      ["claudetto let these through unasked:", ...listed, ...more, `${this.instead} (claudetto ${this.id})`].join("\n"),
    );
  },
});

/** Each has a name of its own, so that Stop can take some while a subagent adds others. */
export function noteLetThrough({ findings, world, session }: Hook<"PreToolUse">): void {
  if (findings.some(isObjection)) return;
  for (const found of findings) {
    if (found.kind !== "context" || !found.text.includes(ADVICE)) continue;
    const fact = found.text.split(` ${ADVICE}`)[0];
    world.store.put(`${session}/let-through/${quickHash(fact)}`, fact);
  }
}

export function onStop(hook: Hook<"Stop">): Promise<Finding[]> {
  const { store } = hook.world;
  const names = store.list(`${hook.session}/let-through`).map((name) => `${hook.session}/let-through/${name}`);
  const facts = names.flatMap((name) => store.get<string>(name) ?? []).sort();
  for (const name of names) store.remove(name);
  return judge([letThrough], facts, hook);
}
