import { enabledHandlers } from "../../kernel/dispatch.ts";
import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { marksOf } from "../../kernel/marks.ts";
import { modIsLive, orders } from "./api.ts";

/** The relay asks at each turn which events the config needs, so that the others start no process. */
export function onHello(hook: Hook<"Mod">): Finding {
  if (!modIsLive(hook)) hook.world.store.put(`${hook.session}/mod`, true);
  const handlers = enabledHandlers(hook.slices, hook.config, ({ event }) => event === "Mod");
  return orders({ wanted: [...new Set(handlers.flatMap(({ handler }) => handler.match ?? []))] });
}

export function showMarks({ world, session }: Hook<"Mod">): Finding {
  return orders({ status: marksOf(world.store, session).join(" ") || null });
}
