import type { Slice } from "../../kernel/slice.ts";

export const statusline: Slice = {
  name: "statusline",
  summary: "Draws the status line",
};
