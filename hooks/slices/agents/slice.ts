import type { Slice } from "../../kernel/slice.ts";

export const agents: Slice = {
  name: "agents",
  summary: "Six subagents with narrow jobs",
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
