import type { Group } from "../hooks/kernel/command.ts";

export default {
  commands: [
    { name: "replay", summary: "Replay cases and show what differs", load: () => import("./replay_command.ts") },
    { name: "capture", summary: "Record hook events as cases", load: () => import("./capture_command.ts") },
    { name: "review", summary: "Accept or reject changed answers", load: () => import("./review_command.ts") },
    {
      name: "coverage",
      summary: "Check that each rule has a firing case and a near miss",
      load: () => import("./coverage_command.ts"),
    },
  ],
} satisfies Group;
