import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { mayAddPackages } from "./managers.ts";

const servedModel = () => import("./served_model.ts");

export const repostate: Slice = {
  name: "repostate",
  summary: "Gives the repository's state as facts, and asks about a misfiled changelog line or a made-up package",
  handlers: [
    on("SessionStart", { phase: "answer", run: lazy(() => import("./git_state.ts"), "onSessionStart") }),
    on("PreToolUse", { match: EDIT_TOOLS, phase: "check", run: onEdit }),
    on("PreToolUse", { match: SHELL_TOOLS, phase: "check", run: onCommand }),
    on("Stop", { phase: "check", run: lazy(servedModel, "onStop") }),
    on("UserPromptSubmit", { phase: "check", run: lazy(servedModel, "onPrompt") }),
    on("Mod", { match: ["turn.complete"], phase: "check", run: lazy(servedModel, "onTurnComplete") }),
  ],
  rules: async () => [
    (await import("./unreleased.ts")).unreleased,
    (await import("./unknown_package.ts")).unknownPackage,
    (await servedModel()).servedModel,
  ],
};

function onEdit(hook: Hook<"PreToolUse">): Promise<Findings> | undefined {
  if (!/(^|[\\/])changelog\.md$/i.test(String(hook.event.tool_input.file_path))) return;
  return import("./unreleased.ts").then(({ onEdit }) => onEdit(hook));
}

async function onCommand(hook: Hook<"PreToolUse">): Promise<Findings> {
  const calls = (await hook.script()).calls.filter(mayAddPackages);
  if (calls.length > 0) return (await import("./unknown_package.ts")).onCalls(calls, hook);
}
