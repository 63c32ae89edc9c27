import type { Slice } from "../../kernel/slice.ts";

export const agentsMd: Slice = {
  name: "agents-md",
  summary: "Loads AGENTS.md wherever CLAUDE.md would be loaded",
  optIn: true,
};
