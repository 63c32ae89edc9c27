import { minutesLeft, pausedUntil } from "../../kernel/pause.ts";
import { on, type Slice, type StatusView } from "../../kernel/slice.ts";
import { paused, showPause } from "./paused.ts";

export const control: Slice = {
  name: "control",
  summary: "Explains verdicts and pauses the guards",
  // A pause must not be able to go unseen.
  essential: true,
  handlers: [
    on("SessionStart", { phase: "check", run: showPause }),
    on("UserPromptSubmit", { phase: "check", run: showPause }),
  ],
  rules: () => Promise.resolve([paused]),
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

async function pauseSegment(view: StatusView): Promise<string | undefined> {
  const until = await pausedUntil(view);
  if (until !== null) return `guards paused ${minutesLeft(until, view)}m`;
}
