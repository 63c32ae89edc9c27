import type { PluginFile } from "../../kernel/slice.ts";
import skill from "./skill.md" with { type: "text" };

export const PLUGIN_FILES: readonly PluginFile[] = [{ path: "skills/handoff/SKILL.md", text: skill }];

/** The skill's steps, for when `auto` asks for the file. */
export const STEPS: string = skill.slice(skill.lastIndexOf("---\n") + 4).trim();
