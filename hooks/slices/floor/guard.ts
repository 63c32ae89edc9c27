import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { judge } from "../../kernel/rule.ts";
import type { Call } from "../../kernel/shell/script.ts";
import { CATEGORIES } from "./categories.ts";
import { FILE_CATEGORIES, inlineCodeOf, mayMake } from "./file_categories.ts";

/** Judges each call of a command by the categories that it wakes. A harmless command loads none. */
export async function onCommand(hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const script = await hook.script();
  const calls: Call[] = [];
  for (const call of script.calls) {
    const source = inlineCodeOf(call);
    calls.push(call, ...source ? await (await import("./inline_code.ts")).callsInCode(call, source, hook) : []);
  }
  const judged = [...FILE_CATEGORIES, ...CATEGORIES].flatMap(({ wakes, load }) => {
    const woken = calls.filter(wakes);
    const loading = woken.length > 0 ? load() : null;
    return woken.map(async (call) => judge((await loading!).RULES, call, hook));
  });
  for (const part of script.unseen) judged.push(import("./unseen.ts").then(({ RULES }) => judge(RULES, part, hook)));
  const makers = calls.filter(mayMake);
  // A path that cannot be looked at is not remembered, which at worst costs a question later.
  if (makers.length > 0) {
    judged.push(import("./makings.ts").then((made) => made.expectFromCommand(makers, hook)).then(() => [], () => []));
  }
  return (await Promise.all(judged)).flat();
}
