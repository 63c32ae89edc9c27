import type { Slice } from "../../kernel/slice.ts";

export const audit: Slice = {
  name: "audit",
  summary: "Keeps a redacted log of commands and decisions",
};
