import type { PluginFile } from "../../kernel/slice.ts";
import compare from "./compare.md" with { type: "text" };

export const SKILLS: readonly PluginFile[] = [{ path: "skills/compare/SKILL.md", text: compare }];
