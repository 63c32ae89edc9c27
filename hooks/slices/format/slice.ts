import { EDIT_TOOLS } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { on, type Slice } from "../../kernel/slice.ts";
import { MAX_FORMAT_SECONDS, options } from "./options.ts";

export const format: Slice = {
  name: "format",
  summary: "Formats an edited file with the project's own formatter",
  needsTrust: true,
  options,
  handlers: [
    on("PostToolUse", { match: EDIT_TOOLS, phase: "check", deadlineMs: (MAX_FORMAT_SECONDS + 2) * 1000, run: onEdit }),
  ],
  rules: async () => (await import("./run.ts")).RULES,
};

function onEdit(hook: Hook<"PostToolUse">): Promise<Findings> | undefined {
  const path = String(hook.event.tool_input.file_path).toLowerCase();
  const ends = (ending: string): boolean => path.endsWith((ending[0] === "." ? ending : `.${ending}`).toLowerCase());
  if (!hook.config.values(options).extensions.some(ends)) return;
  return import("./find.ts").then(({ onEdit }) => onEdit(hook));
}
