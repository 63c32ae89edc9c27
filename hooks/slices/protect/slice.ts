import type { Slice } from "../../kernel/slice.ts";

export const protect: Slice = {
  name: "protect",
  summary: "Asks before a change that can hide a defect, or that loosens the hooks",
};
