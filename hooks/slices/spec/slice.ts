import { EDIT_TOOLS, SHELL_TOOLS } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { type Handler, on, type Slice } from "../../kernel/slice.ts";
import { agentOf } from "../agents/api.ts";
import { hasStore } from "./api.ts";

const starts = () => import("./hooks/start.ts");
const logEdits = () => import("./hooks/log_edit.ts");

export const spec: Slice = {
  name: "spec",
  summary: "Takes a change from requirements to merged code",
  handlers: [
    onImplementer("check", "checkStart"),
    onImplementer("answer", "start"),
    on("PreToolUse", { match: [...EDIT_TOOLS, ...SHELL_TOOLS], phase: "check", run: onLogNamed }),
    on("PreToolUse", { match: SHELL_TOOLS, phase: "check", run: onVerifyNamed }),
  ],
  rules: async () => [(await starts()).notReady, (await starts()).started, (await logEdits()).logEdit],
  commands: [{
    name: "spec",
    summary: "Take a change from requirements to merged code",
    load: () => import("./commands/group.ts"),
  }],
  pluginFiles: async () => (await import("./plugin_files.ts")).PLUGIN_FILES,
  segments: [{
    name: "change",
    row: 1,
    place: 60,
    render: async (view) => hasStore(view) ? (await import("./segment.ts")).changeSegment(view) : undefined,
  }],
};

/** SubagentStart has no prompt, so the package is read from the Agent call. */
function onImplementer(phase: "check" | "answer", name: "checkStart" | "start"): Handler {
  return on("PreToolUse", {
    match: ["Agent"],
    phase,
    run(hook) {
      if (agentOf(hook.event.tool_input.subagent_type) === "implementer") return starts().then((on) => on[name](hook));
    },
  });
}

function onLogNamed(hook: Hook<"PreToolUse">): Promise<Findings> | undefined {
  const { file_path, command } = hook.event.tool_input;
  if (/events\.jsonl/i.test(String(file_path ?? command))) return logEdits().then(({ onWrite }) => onWrite(hook));
}

function onVerifyNamed(hook: Hook<"PreToolUse">): Promise<Findings> | undefined {
  if (!String(hook.event.tool_input.command).includes("verify")) return;
  return hook.script().then(async (script) => {
    const calls = script.calls.filter((call) => call.is("claudetto", "spec", "verify"));
    if (calls.length > 0) return (await import("./hooks/verify_command.ts")).onVerify(calls, hook);
  });
}
