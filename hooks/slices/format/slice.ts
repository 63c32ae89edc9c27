import type { Slice } from "../../kernel/slice.ts";

export const format: Slice = {
  name: "format",
  summary: "Formats an edited file with the project's own formatter",
};
