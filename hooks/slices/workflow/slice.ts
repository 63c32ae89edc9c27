import type { Slice } from "../../kernel/slice.ts";

export const workflow: Slice = {
  name: "workflow",
  summary: "Holds the agent to the team's quality loop",
};
