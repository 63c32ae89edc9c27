import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { options } from "./options.ts";

const drift = () => import("./drift.ts");

export const setup: Slice = {
  name: "setup",
  summary: "Installs claudetto, and tells when Claude Code's setup has drifted from it",
  options,
  handlers: [on("SessionStart", { phase: "observe", run: lazy(drift, "onSessionStart") })],
  rules: async () => (await drift()).RULES,
  commands: [{ name: "setup", summary: "Install claudetto, or trust a project", load: () => import("./command.ts") }],
  settings: lazy(() => import("./floor_settings.ts"), "floorSettings"),
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
