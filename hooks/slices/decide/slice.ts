import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { options } from "./options.ts";

const dialog = () => import("./dialog.ts");
const fallback = () => import("./fallback.ts");

export const decide: Slice = {
  name: "decide",
  summary: "Gets a second opinion from TypeSafe's decision model (questions leave the machine, and cost money)",
  optIn: true,
  needsTrust: true,
  options,
  handlers: [
    on("PreToolUse", { match: ["AskUserQuestion"], phase: "rewrite", run: lazy(dialog, "onQuestions") }),
    on("Mod", { match: ["decide.failed"], phase: "answer", run: lazy(fallback, "onFailed") }),
    on("Mod", { match: ["decide.answer"], phase: "answer", run: lazy(fallback, "onAnswer") }),
  ],
  rules: async () => [(await dialog()).pickNoted],
  commands: [{
    name: "decide",
    summary: "Get a second opinion from a decision model",
    load: () => import("./command.ts"),
  }],
  pluginFiles: () =>
    Promise.resolve([{
      path: ".mcp.json",
      text: JSON.stringify({ mcpServers: { decide: { command: "{{BINARY}}", args: ["decide", "serve"] } } }),
    }]),
};
