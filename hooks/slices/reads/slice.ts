import type { Slice } from "../../kernel/slice.ts";

export const reads: Slice = {
  name: "reads",
  summary: "Stops a rejected call from being tried again, and a second read of an unchanged file",
};
