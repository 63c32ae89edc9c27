import type { Slice } from "../../kernel/slice.ts";

export const control: Slice = {
  name: "control",
  summary: "Explains verdicts and pauses the guards",
};
