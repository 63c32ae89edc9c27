import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge } from "../../kernel/rule.ts";
import { CATEGORIES } from "./categories.ts";
import { FILE_CATEGORIES } from "./file_categories.ts";

/** Judges each call of a command by the categories that it wakes. A harmless command loads none. */
export async function onCommand(hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const { calls, unseen } = await hook.script();
  const judged = [...FILE_CATEGORIES, ...CATEGORIES].flatMap(({ wakes, load }) => {
    const woken = calls.filter(wakes);
    const loading = woken.length > 0 ? load() : null;
    return woken.map(async (call) => judge((await loading!).RULES, call, hook));
  });
  for (const part of unseen) judged.push(import("./unseen.ts").then(({ RULES }) => judge(RULES, part, hook)));
  return (await Promise.all(judged)).flat();
}
