import type { Slice } from "../../kernel/slice.ts";

export const handoff: Slice = {
  name: "handoff",
  summary: "Hands work over before a context fills",
};
