import { lazy, on, type Slice } from "../../kernel/slice.ts";

const check = () => import("./check.ts");

export const youShouldKnow: Slice = {
  name: "you-should-know",
  summary: "Shows one thing worth knowing before a turn's first change (needs the mod; each check is a model call)",
  optIn: true,
  needsTrust: true,
  handlers: [
    on("Mod", {
      match: ["Edit", "Write", "NotebookEdit", "Bash"].map((tool) => `tool.check:${tool}`),
      phase: "answer",
      run: lazy(check, "onCall"),
    }),
    on("Mod", { match: ["you-should-know.answer"], phase: "answer", run: lazy(check, "onAnswer") }),
  ],
  settings: () => Promise.resolve({ enabledPlugins: { "cc-plugin-you-should-know@builtin": false } }),
};
