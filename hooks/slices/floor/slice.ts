import { SHELL_TOOLS } from "../../kernel/events.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";

export const floor: Slice = {
  name: "floor",
  summary: "Guards against commands that would destroy work, data or the system",
  handlers: [
    on("PreToolUse", { match: SHELL_TOOLS, phase: "check", run: lazy(() => import("./guard.ts"), "onCommand") }),
  ],
  rules: lazy(() => import("./rule_list.ts"), "allRules"),
};
