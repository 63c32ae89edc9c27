import type { Slice } from "../../kernel/slice.ts";

export const youShouldKnow: Slice = {
  name: "you-should-know",
  summary: "Shows one thing worth knowing before a turn's first change",
  optIn: true,
};
