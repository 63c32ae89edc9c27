import type { Slice } from "../../kernel/slice.ts";

export const ruleFiles: Slice = {
  name: "rule-files",
  summary: "Checks and writes the files in .claude/rules",
  commands: [{ name: "rule-files", summary: "Check the files in .claude/rules", load: () => import("./command.ts") }],
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
