import { lazy, on, type Slice } from "../../kernel/slice.ts";

export const attribution: Slice = {
  name: "attribution",
  summary: "Adds the commit and pull request attribution that trim removes",
  follows: "trim",
  handlers: [
    on("PreToolUse", { match: ["Bash"], phase: "rewrite", run: lazy(() => import("./rewrite.ts"), "onCommand") }),
  ],
};
