import type { Slice } from "../../kernel/slice.ts";

export const docs: Slice = {
  name: "docs",
  summary: "Fetches current library docs",
  optIn: true,
  needsTrust: true,
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
  // The skill has npx fetch the pinned ctx7.
  needs: [{ program: "npx", install: "brew install node # or get Node.js from nodejs.org" }],
};
