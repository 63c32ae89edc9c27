import type { Slice } from "../../kernel/slice.ts";

export const concise: Slice = {
  name: "concise",
  summary: "An output style that puts the result first (needs the plugin)",
  optIn: true,
  settings: () => Promise.resolve({ outputStyle: "claudetto:Concise" }),
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
