import { lazy, on, type Slice } from "../../kernel/slice.ts";

const compose = () => import("./compose.ts");

export const prompt: Slice = {
  name: "prompt",
  summary: "Replaces sections of the system prompt with shorter ones (needs the mod)",
  optIn: true,
  needsTrust: true,
  handlers: [
    on("Mod", { match: ["prompt.compose"], phase: "answer", run: lazy(compose, "onCompose") }),
    on("Mod", { match: ["agent.spawn"], phase: "answer", run: lazy(compose, "onSpawn") }),
  ],
  settings: () =>
    Promise.resolve({ env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "300000", CLAUDE_CODE_SIMPLE_SYSTEM_PROMPT: "1" } }),
};
