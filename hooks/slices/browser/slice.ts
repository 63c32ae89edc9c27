import type { Slice } from "../../kernel/slice.ts";

export const browser: Slice = {
  name: "browser",
  summary: "Browses and searches with a headless browser",
  optIn: true,
};
