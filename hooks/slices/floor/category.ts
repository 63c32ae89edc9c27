import type { Hook } from "../../kernel/hook.ts";
import type { Rule } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";

/** A file of rules, and a test of which calls are worth loading it for. */
export interface Category {
  /** Runs for every call of every command, so it looks at the call alone: no fact, no import. */
  wakes(call: Call): boolean;
  /** What must hold of the command as a whole. */
  when?(calls: readonly Call[], hook: Hook<"PreToolUse">): boolean;
  load(): Promise<{ readonly RULES: readonly Rule<Call>[] }>;
}

/** A test for these programs, separated by spaces. */
export function programs(names: string): (call: Call) => boolean {
  return ({ program }) => program !== "" && ` ${names} `.includes(` ${program} `);
}
