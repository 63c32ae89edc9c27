import type { Slice } from "../../kernel/slice.ts";

export const lab: Slice = {
  name: "lab",
  summary: "A skill that compares two plugins",
  optIn: true,
};
