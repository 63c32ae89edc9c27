import type { Slice } from "../../kernel/slice.ts";

export const setup: Slice = {
  name: "setup",
  summary: "Installs and diagnoses claudetto",
  commands: [{ name: "setup", summary: "Install claudetto, or trust a project", load: () => import("./command.ts") }],
};
