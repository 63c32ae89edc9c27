import type { Slice } from "../../kernel/slice.ts";

export const attribution: Slice = {
  name: "attribution",
  summary: "Adds the attribution lines that trim removes",
  optIn: true,
};
