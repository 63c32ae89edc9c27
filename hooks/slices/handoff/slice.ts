import type { Config } from "../../kernel/config/config.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { hasStore } from "../spec/api.ts";
import { options } from "./options.ts";

const main = () => import("./main_session.ts");
const HANDOFF_FILE = /(^|[\\/])\.claudetto[\\/]handoff[\\/]handoff-[\w:.-]+\.md$/;
const when = (config: Config): boolean => config.values(options).mode !== "off";

export const handoff: Slice = {
  name: "handoff",
  summary: "Hands work over before a context fills",
  options,
  handlers: [
    on("PostToolUse", {
      phase: "answer",
      run(hook) {
        const { agent_id, tool_name, tool_input } = hook.event;
        if (agent_id) return import("./subagent.ts").then(({ onToolUse }) => onToolUse(hook));
        if (tool_name === "Write" && HANDOFF_FILE.test(String(tool_input.file_path))) {
          return main().then(({ onFileWritten }) => onFileWritten(hook));
        }
      },
    }),
    on("SessionStart", {
      phase: "observe",
      when,
      run: (hook) => hasStore(hook) ? main().then(async ({ packageFact }) => void await packageFact(hook)) : undefined,
    }),
    on("Stop", { phase: "check", when, run: lazy(main, "onStop") }),
    on("Mod", { match: ["turn.complete"], phase: "answer", when, run: lazy(main, "onTurnComplete") }),
  ],
  rules: async () => [(await import("./subagent.ts")).wrapUp, (await main()).due],
  settings: ({ config }) =>
    Promise.resolve(config.values(options).mode === "auto" ? { env: { DISABLE_COMPACT: "1" } } : {}),
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
