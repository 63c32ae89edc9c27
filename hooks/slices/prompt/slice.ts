import type { Slice } from "../../kernel/slice.ts";

export const prompt: Slice = {
  name: "prompt",
  summary: "Replaces sections of the system prompt with shorter ones",
  optIn: true,
};
