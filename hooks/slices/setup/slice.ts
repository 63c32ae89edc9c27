import type { Slice } from "../../kernel/slice.ts";

export const setup: Slice = {
  name: "setup",
  summary: "Installs and diagnoses claudetto",
};
