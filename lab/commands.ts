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
    { name: "check", summary: "Find broken hooks in settings or a plugin", load: () => import("./check/command.ts") },
    { name: "audit", summary: "Replay the guards over past sessions", load: () => import("./audit/command.ts") },
    {
      name: "sandbox",
      summary: "Try hooks in real Claude Code, at no cost",
      load: () => import("./sandbox/command.ts"),
    },
    { name: "requests", summary: "Save and price what Claude Code sends", load: () => import("./requests/command.ts") },
    { name: "schema", summary: "Write JSON Schemas for settings files", load: () => import("./schema/command.ts") },
    { name: "compare", summary: "Score two plugins against each other", load: () => import("./compare/command.ts") },
  ],
} satisfies Group;
