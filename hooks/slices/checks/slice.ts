import type { Slice } from "../../kernel/slice.ts";

export const checks: Slice = {
  name: "checks",
  summary: "Runs the project's checks and records the result",
};
