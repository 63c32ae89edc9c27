import type { RuleInfo } from "../../kernel/rule.ts";
import { CATEGORIES } from "./categories.ts";
import { FILE_CATEGORIES } from "./file_categories.ts";
import { RULES as UNSEEN_RULES } from "./unseen.ts";

/** Every rule of the floor. One that two categories share, such as `backups/delete`, is listed once. */
export async function allRules(): Promise<RuleInfo[]> {
  const modules = await Promise.all([...FILE_CATEGORIES, ...CATEGORIES].map(({ load }) => load()));
  const rules = [...UNSEEN_RULES, ...modules.flatMap(({ RULES }) => RULES)];
  return [...new Map(rules.map((rule) => [rule.id, rule])).values()];
}
