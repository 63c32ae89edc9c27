import type { Slice } from "../../kernel/slice.ts";

export const sessions: Slice = {
  name: "sessions",
  summary: "Measures sessions from their transcripts",
  optIn: true,
  commands: [{ name: "sessions", summary: "Measure usage and start-up cost", load: () => import("./commands.ts") }],
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
