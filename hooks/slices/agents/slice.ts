import { EDIT_TOOLS } from "../../kernel/events.ts";
import { on, type Slice } from "../../kernel/slice.ts";
import { agentOf } from "./api.ts";

const scope = () => import("./planner_scope.ts");

export const agents: Slice = {
  name: "agents",
  summary: "Six subagents with narrow jobs",
  handlers: [
    on("PreToolUse", {
      match: EDIT_TOOLS,
      phase: "check",
      run: (hook) =>
        agentOf(hook.event.agent_type) === "planner" ? scope().then(({ onEdit }) => onEdit(hook)) : undefined,
    }),
  ],
  rules: async () => [(await scope()).plannerScope],
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
