import { lazy, on, type Slice } from "../../kernel/slice.ts";

export const sembr: Slice = {
  name: "sembr",
  summary: "Puts each sentence of Markdown and commit messages on its own line",
  optIn: true,
  handlers: [
    on("PreToolUse", {
      match: ["Write", "Edit"],
      phase: "normalize",
      run: (hook) =>
        /\.mdx?$/i.test(String(hook.event.tool_input.file_path))
          ? import("./files.ts").then(({ onFile }) => onFile(hook))
          : undefined,
    }),
    on("PreToolUse", { match: ["Bash"], phase: "normalize", run: lazy(() => import("./commands.ts"), "onCommand") }),
  ],
};
