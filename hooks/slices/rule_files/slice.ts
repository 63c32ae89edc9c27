import type { Slice } from "../../kernel/slice.ts";

export const ruleFiles: Slice = {
  name: "rule-files",
  summary: "Checks and writes the files in .claude/rules",
};
