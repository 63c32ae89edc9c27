import type { Slice } from "../../kernel/slice.ts";

export const concise: Slice = {
  name: "concise",
  summary: "An output style that puts the result first",
  optIn: true,
};
