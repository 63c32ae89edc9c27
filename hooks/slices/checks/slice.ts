import type { Slice } from "../../kernel/slice.ts";
import { options } from "./options.ts";

export const checks: Slice = {
  name: "checks",
  summary: "Runs the project's checks and records the result",
  options,
  commands: [{
    name: "checks",
    summary: "Run the project's checks, and record the result",
    load: () => import("./command.ts"),
  }],
};
