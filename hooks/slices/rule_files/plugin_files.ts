import type { PluginFile } from "../../kernel/slice.ts";
import text from "./skill.md" with { type: "text" };

export const PLUGIN_FILES: readonly PluginFile[] = [{ path: "skills/rules-creator/SKILL.md", text }];
