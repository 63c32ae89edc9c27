import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { minutesLeft, pausedUntil } from "../../kernel/pause.ts";
import { on, type Slice, type StatusView } from "../../kernel/slice.ts";

export const control: Slice = {
  name: "control",
  summary: "Explains verdicts and pauses the guards",
  // A pause must not be able to go unseen.
  essential: true,
  handlers: [
    on("SessionStart", { phase: "check", run: showPause }),
    on("UserPromptSubmit", { phase: "check", run: showPause }),
  ],
  rules: async () => [(await import("./paused.ts")).paused],
  commands: [
    {
      name: "explain",
      summary: "Show what the guards say of a command, or show a rule",
      load: () => import("./explain.ts"),
    },
    { name: "pause", summary: "Switch this project's guards off for a while", load: () => import("./pause.ts") },
  ],
  segments: [{ name: "pause", row: 1, place: 5, render: pauseSegment }],
};

async function showPause(hook: Hook<"SessionStart"> | Hook<"UserPromptSubmit">): Promise<Findings> {
  const until = await pausedUntil(hook);
  if (until !== null) return (await import("./paused.ts")).remind(until, hook);
}

async function pauseSegment(view: StatusView): Promise<string | undefined> {
  const until = await pausedUntil(view);
  if (until !== null) return `guards paused ${minutesLeft(until, view)}m`;
}
