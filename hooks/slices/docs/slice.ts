import type { Slice } from "../../kernel/slice.ts";

export const docs: Slice = {
  name: "docs",
  summary: "Fetches current library docs",
  optIn: true,
};
