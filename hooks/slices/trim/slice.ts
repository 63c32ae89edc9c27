import type { Slice } from "../../kernel/slice.ts";

export const trim: Slice = {
  name: "trim",
  summary: "Switches off Claude Code features that cost context",
  optIn: true,
};
