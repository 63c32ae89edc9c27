import { lazy, on, type Slice } from "../../kernel/slice.ts";
import { options } from "./options.ts";
import { onPermissionRequest, onToolUse } from "./track/on_tool.ts";

const session = (): Promise<typeof import("./track/on_session.ts")> => import("./track/on_session.ts");
const stop = (): Promise<typeof import("./track/on_stop.ts")> => import("./track/on_stop.ts");
const onTurnEnd = lazy(stop, "onTurnEnd");

export const eta: Slice = {
  name: "eta",
  summary: "Measures turns and estimates how long work takes",
  options,
  handlers: [
    on("SessionStart", { phase: "observe", run: lazy(session, "onSessionStart") }),
    on("SessionStart", { phase: "observe", background: true, run: lazy(() => import("./repo.ts"), "refreshRepo") }),
    on("UserPromptSubmit", { phase: "answer", run: lazy(() => import("./track/on_prompt.ts"), "onPrompt") }),
    on("UserPromptExpansion", {
      match: ["claudetto:eta"],
      phase: "check",
      run: lazy(() => import("./on_skill.ts"), "onSkill"),
    }),
    // These two are not lazy: loading a chunk would cost each tool call more than their few lines cost every hook.
    on("PermissionRequest", { phase: "observe", run: onPermissionRequest }),
    on("PostToolUse", { phase: "observe", run: onToolUse }),
    on("PostToolUseFailure", { phase: "observe", run: lazy(() => import("./track/on_failure.ts"), "onToolFailure") }),
    on("Notification", { match: ["permission_prompt"], phase: "observe", run: lazy(session, "onPermissionPrompt") }),
    on("PostModelSwitch", { phase: "observe", run: lazy(session, "onModelSwitch") }),
    on("SubagentStart", { phase: "observe", run: lazy(stop, "onSubagentStart") }),
    on("Stop", { phase: "check", run: lazy(stop, "checkStop") }),
    ...(["Stop", "SubagentStop", "StopFailure", "Interrupt"] as const).map((event) =>
      on(event, { phase: "answer", run: onTurnEnd })
    ),
    on("SessionEnd", { phase: "observe", run: lazy(session, "onSessionEnd") }),
  ],
  rules: async () => (await import("./rules.ts")).RULES,
  commands: [{ name: "eta", summary: "Show how long work takes here", load: () => import("./commands/group.ts") }],
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
  segments: [{ name: "eta", row: 3, place: 60, render: lazy(() => import("./segment.ts"), "timeLeftSegment") }],
};
