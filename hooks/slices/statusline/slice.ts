import type { Slice } from "../../kernel/slice.ts";
import { options } from "./options.ts";

export const statusline: Slice = {
  name: "statusline",
  summary: "Draws the status line",
  options,
  commands: [{ name: "statusline", summary: "Draw the status line", load: () => import("./command.ts") }],
  settings: ({ config }) =>
    Promise.resolve({
      statusLine: { type: "command", command: "{{BINARY}} statusline", refreshInterval: 1 },
      ...config.values(options).subagents &&
        { subagentStatusLine: { type: "command", command: "{{BINARY}} statusline --subagent" } },
    }),
};
