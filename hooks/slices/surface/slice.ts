import type { Slice } from "../../kernel/slice.ts";

export const surface: Slice = {
  name: "surface",
  summary: "Shortens tool descriptions and the agent offer",
  optIn: true,
};
