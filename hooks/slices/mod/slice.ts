import { lazy, on, type Slice } from "../../kernel/slice.ts";

const session = () => import("./session.ts");

export const mod: Slice = {
  name: "mod",
  summary: "Relays to the binary what only a Claude Code mod can do (needs the plugin)",
  handlers: [
    on("Mod", { match: ["hello"], phase: "answer", run: lazy(session, "onHello") }),
    on("Mod", { match: ["hello", "turn.complete"], phase: "answer", run: lazy(session, "showMarks") }),
  ],
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
};
