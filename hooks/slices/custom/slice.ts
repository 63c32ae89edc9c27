import type { Config } from "../../kernel/config/config.ts";
import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { options } from "./options.ts";

const guard = (): Promise<typeof import("./guard.ts")> => import("./guard.ts");
const when = (config: Config): boolean => Boolean(config.user.custom ?? config.project.custom);

export const custom: Slice = {
  name: "custom",
  summary: "Your own rules, from the config",
  options,
  handlers: [
    on("SessionStart", { phase: "observe", when, run: lazy(guard, "onSessionStart") }),
    on("PreToolUse", {
      match: [...SHELL_TOOLS, ...EDIT_TOOLS, "NotebookEdit", "Read", "Grep"],
      phase: "check",
      when,
      run: lazy(guard, "onCall"),
    }),
  ],
  rules: async (config) => config && when(config) ? (await guard()).rulesIn(config) : [],
};
