import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import type { Finding } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { type CallHook, pendingName } from "./made_name.ts";
import { options } from "./options.ts";
import { mayBeSecret } from "./secret_hint.ts";

function afterCall(hook: Exclude<CallHook, Hook<"PreToolUse">>): Promise<void> | undefined {
  if (hook.event.tool_name !== "Write" && !hook.world.store.get(pendingName(hook))) return;
  return import("./made.ts").then((made) => made.afterCall(hook));
}

function beforeRead(hook: Hook<"PreToolUse">): Promise<Finding[]> | undefined {
  const { file_path, path, glob } = hook.event.tool_input;
  if (![file_path, path, glob].some((text) => typeof text === "string" && mayBeSecret(text))) return;
  return import("./secrets/tools.ts").then((tools) => tools.onRead(hook));
}

export const floor: Slice = {
  name: "floor",
  summary: "Guards against commands that would destroy work, data or the system",
  options,
  handlers: [
    on("PreToolUse", { match: SHELL_TOOLS, phase: "check", run: lazy(() => import("./guard.ts"), "onCommand") }),
    on("PreToolUse", { match: ["Read", "Grep"], phase: "check", run: beforeRead }),
    on("PreToolUse", { match: EDIT_TOOLS, phase: "observe", run: lazy(() => import("./made.ts"), "beforeEdit") }),
    // Last, so that a file which the formatter has just rewritten is still the agent's own.
    on("PostToolUse", { match: [...SHELL_TOOLS, ...EDIT_TOOLS], phase: "answer", run: afterCall }),
    on("PostToolUseFailure", { match: SHELL_TOOLS, phase: "observe", run: afterCall }),
  ],
  rules: lazy(() => import("./rule_list.ts"), "allRules"),
};
