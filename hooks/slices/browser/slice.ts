import { lazy, type Need, on, type Slice } from "../../kernel/slice.ts";
import { CLOSE_MS, OPEN_MS, READ_MS } from "./limits.ts";
import { options } from "./options.ts";

const search = (): Promise<typeof import("./search.ts")> => import("./search.ts");

export const AGENT_BROWSER: Need = {
  program: "agent-browser",
  install: "npm install -g agent-browser@0.27.0 && agent-browser install",
};

export const browser: Slice = {
  name: "browser",
  summary: "Browses and searches with a headless browser",
  optIn: true,
  needsTrust: true,
  options,
  handlers: [
    // Not a check: a search that fails must not hold the call up, and one that a guard stops must not be sent.
    on("PreToolUse", {
      match: ["WebSearch"],
      phase: "answer",
      deadlineMs: OPEN_MS + READ_MS + CLOSE_MS + 2_000,
      run: lazy(search, "onSearch"),
    }),
  ],
  rules: async () => [(await search()).search],
  commands: [{ name: "browser", summary: "Use the headless browser", load: () => import("./commands.ts") }],
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
  needs: [AGENT_BROWSER],
};
