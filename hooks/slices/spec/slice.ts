import type { Slice } from "../../kernel/slice.ts";

export const spec: Slice = {
  name: "spec",
  summary: "Takes a change from requirements to merged code",
};
