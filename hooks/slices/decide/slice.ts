import type { Slice } from "../../kernel/slice.ts";

export const decide: Slice = {
  name: "decide",
  summary: "Gets a second opinion from a decision model",
  optIn: true,
};
