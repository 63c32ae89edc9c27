import type { PluginFile } from "../../kernel/slice.ts";
import startCost from "./start/SKILL.md" with { type: "text" };
import usage from "./usage/SKILL.md" with { type: "text" };

export const PLUGIN_FILES: readonly PluginFile[] = [
  { path: "skills/usage/SKILL.md", text: usage },
  { path: "skills/start-cost/SKILL.md", text: startCost },
];
