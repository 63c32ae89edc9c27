import type { Slice } from "../../kernel/slice.ts";

export const printOnly: Slice = {
  name: "print-only",
  summary: "Sends a Bash call that only prints a file to the Read tool",
  optIn: true,
};
