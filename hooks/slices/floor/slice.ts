import type { Slice } from "../../kernel/slice.ts";

export const floor: Slice = {
  name: "floor",
  summary: "Guards against commands that would destroy work, data or the system",
};
