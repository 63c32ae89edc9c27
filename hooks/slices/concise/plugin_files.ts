import type { PluginFile } from "../../kernel/slice.ts";
import style from "./style.md" with { type: "text" };

export const PLUGIN_FILES: readonly PluginFile[] = [{ path: "output-styles/concise.md", text: style }];
