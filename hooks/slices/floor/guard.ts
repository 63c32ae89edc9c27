import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { MAX_REASONS } from "../../kernel/limits.ts";
import { judge } from "../../kernel/rule.ts";
import { CATEGORIES } from "./categories.ts";
import { callsWithInlineCode, FILE_CATEGORIES, mayMake } from "./file_categories.ts";

// Each checked call looks at the calls before it, so the two counts multiplied are bounded. Past that, it asks.
// The bound is not in limits.ts, which would be one more file to load for every command.
const MAX_CALL_PAIRS = 250_000;

/** Judges each call of a command by the categories that it wakes. A harmless command loads none. */
export async function onCommand(hook: Hook<"PreToolUse">): Promise<Finding[]> {
  const script = await hook.script();
  const calls = await callsWithInlineCode(script.calls, hook);
  // A script file is the project's own tooling, which computes programs all the time. What can be read of it is judged.
  const unseen = script.unseen.filter(({ file }) => file === null).slice(0, MAX_REASONS);
  const judged = [...FILE_CATEGORIES, ...CATEGORIES].flatMap(({ wakes, when, load }) => {
    const woken = when?.(calls, hook) === false ? [] : calls.filter(wakes);
    const most = Math.ceil(MAX_CALL_PAIRS / calls.length);
    if (woken.splice(most).length > 0) {
      unseen.push({ kind: "too-large", why: "it runs too many programs", from: [], file: null });
    }
    const loading = woken.length > 0 ? load() : null;
    return woken.map(async (call) => judge((await loading!).RULES, call, hook));
  });
  for (const part of unseen) judged.push(import("./unseen.ts").then(({ RULES }) => judge(RULES, part, hook)));
  const makers = calls.filter(mayMake);
  // A path that cannot be looked at is not remembered, which at worst costs a question later.
  if (makers.length > 0) {
    judged.push(import("./makings.ts").then((made) => made.expectFromCommand(makers, hook)).then(() => [], () => []));
  }
  return (await Promise.all(judged)).flat();
}
