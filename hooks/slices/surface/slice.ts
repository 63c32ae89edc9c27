import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { DROPPED } from "./dropped.ts";

const agents = () => import("./agents.ts");

export const surface: Slice = {
  name: "surface",
  summary: "Shortens tool descriptions and the agent offer (needs the mod)",
  optIn: true,
  needsTrust: true,
  handlers: [
    on("Mod", {
      match: ["Agent", "Bash", "Read", "ListAgents"].map((tool) => `tool.describe:${tool}`),
      phase: "answer",
      run: lazy(() => import("./tools.ts"), "onDescribe"),
    }),
    on("Mod", { match: DROPPED.map((agent) => `agent.offer:${agent}`), phase: "answer", run: lazy(agents, "onOffer") }),
    on("Mod", { match: ["agent.spawn"], phase: "answer", run: lazy(agents, "onSpawn") }),
  ],
};
