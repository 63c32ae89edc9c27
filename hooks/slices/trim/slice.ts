import type { Slice } from "../../kernel/slice.ts";

export const trim: Slice = {
  name: "trim",
  summary: "Switches off Claude Code features that cost context",
  optIn: true,
  // It takes away Claude Code's git safety instructions.
  needsTrust: true,
  settings: async () => (await import("./settings.ts")).SETTINGS,
};
