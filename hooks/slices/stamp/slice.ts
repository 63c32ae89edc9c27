import type { Slice } from "../../kernel/slice.ts";

export const stamp: Slice = {
  name: "stamp",
  summary: "Shows claudetto's version once per session",
};
