import type { Group } from "../../kernel/command.ts";

const sessions: Group = {
  commands: [
    { name: "usage", summary: "Show where tokens and cost go", load: () => import("./usage/command.ts") },
    {
      name: "start-cost",
      summary: "Show what a session's first request holds",
      load: () => import("./start/command.ts"),
    },
  ],
};
export default sessions;
