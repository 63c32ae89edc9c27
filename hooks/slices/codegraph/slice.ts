import type { Slice } from "../../kernel/slice.ts";

export const codegraph: Slice = {
  name: "codegraph",
  summary: "Keeps the project's code graph fresh",
  optIn: true,
};
