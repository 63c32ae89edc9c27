import type { EventName } from "./events.ts";
import { ask, type Finding, type Findings, isObjection, listFindings, notice } from "./finding.ts";
import type { Hook, Watch } from "./hook.ts";
import { oneLine } from "./text.ts";
import { messageOf } from "./values.ts";

/** A rule's declaration, which config, `explain`, the rule reference and lab coverage all read. */
export interface RuleInfo {
  /** Stable, as `category/name`. */
  readonly id: string;
  /** What the rule does by default. Config can swap `ask` and `deny`. */
  readonly outcome: "ask" | "deny" | "block" | "context" | "notice" | "mark";
  /** Off until config turns it on. */
  readonly optIn?: boolean;
  /** Holds even while the guards are paused, and against a project's config that is not trusted. */
  readonly firm?: boolean;
  /** What it finds, in a sentence. */
  readonly finds: string;
  /** Why that matters, in a sentence. */
  readonly why: string;
  /** What to do in its place, in a sentence that ends the rule's message. */
  readonly instead: string;
  /** A short call that it stops. */
  readonly example?: string;
}

/**
 * What a check returns: nothing; the fact as a sentence, which gets the rule's `instead` and `outcome`; or findings,
 * for a case that needs other words or a milder outcome.
 */
export type Verdict = string | Findings;

export interface Rule<Subject = void, E extends EventName = "PreToolUse"> extends RuleInfo {
  check(subject: Subject, hook: Hook<E>): Verdict | Promise<Verdict>;
}

/** Declares a rule about a subject, such as one call of a command line. */
export function rule<Subject = void, E extends EventName = "PreToolUse">(declared: Rule<Subject, E>): Rule<Subject, E> {
  return declared;
}

/** Whether a rule stands between the agent and a tool call. */
export function isGuard({ outcome }: RuleInfo): boolean {
  return outcome === "ask" || outcome === "deny";
}

/** Whether an opt-in ask is on, told from its id alone so that its file need not load. */
export function isOptedIn(id: string, { config, slice }: Hook): boolean {
  return config.level({ id, outcome: "ask", optIn: true }, slice) !== "off";
}

/** What stands in for the verdict of a rule or handler that failed. A guard that cannot decide asks. */
export function undecided(name: string, guard: boolean, cause: string): Finding {
  const why = oneLine(cause, 300).replace(/\.$/, "");
  if (!guard) return notice(`claudetto skipped ${name}: ${why}.`);
  return {
    ...ask(`Cannot check this call: ${why}. Go ahead only if the user confirms that it is safe.`),
    rule: name,
  };
}

/** Runs each rule that is on over one subject, and gives the findings at the levels that the config sets. */
export async function judge<Subject, E extends EventName>(
  rules: readonly Rule<Subject, E>[],
  subject: Subject,
  hook: Hook<E>,
): Promise<Finding[]> {
  return (await Promise.all(rules.map((rule) => judgeOne(rule, subject, hook)))).flat();
}

async function judgeOne<Subject, E extends EventName>(
  rule: Rule<Subject, E>,
  subject: Subject,
  hook: Hook<E>,
): Promise<Finding[]> {
  const level = hook.config.level(rule, hook.slice);
  if (level === "off") return [];
  const watch: Watch = { rule: rule.id, slice: hook.slice, fired: false };
  hook.watches.push(watch);
  try {
    const verdict = await rule.check(subject, hook);
    const findings = typeof verdict === "string" ? [stated(rule, verdict)] : listFindings(verdict);
    watch.fired = findings.some((found) => found.kind === rule.outcome ? found.text !== null : isObjection(found));
    return watch.findings = findings.map((found) => {
      if (found.kind !== "ask" && found.kind !== "deny") return { ...found, rule: rule.id };
      return { ...found, kind: level === "on" ? found.kind : level, rule: rule.id, firm: rule.firm };
    });
  } catch (error) {
    const failure = undecided(rule.id, isGuard(rule) && hook.event.hook_event_name === "PreToolUse", messageOf(error));
    return watch.findings = [isObjection(failure) ? { ...failure, firm: rule.firm } : failure];
  }
}

function stated({ id, outcome, instead }: RuleInfo, fact: string): Finding {
  const text = `${fact} ${instead}`;
  return outcome === "mark" ? { kind: outcome, name: id, text } : { kind: outcome, text };
}
