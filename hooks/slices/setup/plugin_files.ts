import type { PluginFile } from "../../kernel/slice.ts";
import text from "./SKILL.md" with { type: "text" };

export const PLUGIN_FILES: readonly PluginFile[] = [{ path: "skills/setup/SKILL.md", text }];
