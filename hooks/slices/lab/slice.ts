import type { Slice } from "../../kernel/slice.ts";

export const lab: Slice = {
  name: "lab",
  summary: "A skill that compares two plugins",
  optIn: true,
  pluginFiles: async () => (await import("./skills.ts")).SKILLS,
  needs: [{ program: "claude", install: "npm install -g @anthropic-ai/claude-code" }],
};
