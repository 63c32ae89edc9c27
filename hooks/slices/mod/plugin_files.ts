import type { PluginFile } from "../../kernel/slice.ts";
import relay from "./relay.js" with { type: "text" };

export const PLUGIN_FILES: readonly PluginFile[] = [{ path: "hooks/mod.js", text: relay }];
