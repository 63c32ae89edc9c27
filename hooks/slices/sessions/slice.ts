import type { Slice } from "../../kernel/slice.ts";

export const sessions: Slice = {
  name: "sessions",
  summary: "Measures sessions from their transcripts",
  optIn: true,
};
