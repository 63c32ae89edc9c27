import type { Slice } from "../../kernel/slice.ts";

export const eta: Slice = {
  name: "eta",
  summary: "Measures turns and estimates how long work takes",
};
