import type { Slice } from "../../kernel/slice.ts";

export const custom: Slice = {
  name: "custom",
  summary: "Your own rules, from the config",
};
