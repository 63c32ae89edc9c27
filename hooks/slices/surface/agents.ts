import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { isFields } from "../../kernel/values.ts";
import { orders } from "../mod/api.ts";
import { DROPPED } from "./dropped.ts";

/** A user's own agent of the same name stays. */
function isBuiltIn({ event: { input } }: Hook<"Mod">): boolean {
  return isFields(input?.provider) && input.provider.plugin === "engine" && (input.source ?? "built-in") === "built-in";
}

export function onOffer(hook: Hook<"Mod">): Findings {
  if (isBuiltIn(hook)) return orders({ result: { isOffered: false } });
}

export function onSpawn(hook: Hook<"Mod">): Findings {
  const agent = String(hook.event.input?.subagentType);
  if (DROPPED.includes(agent) && isBuiltIn(hook)) {
    return orders({ deny: `The ${agent} agent is switched off. Do the work yourself.` });
  }
}
