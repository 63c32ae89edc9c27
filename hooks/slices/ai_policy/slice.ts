import type { Slice } from "../../kernel/slice.ts";

export const aiPolicy: Slice = {
  name: "ai-policy",
  summary: "Asks before the first call that reaches someone else's repository with an AI policy",
  optIn: true,
};
