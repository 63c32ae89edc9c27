import type { Group } from "../hooks/kernel/command.ts";
import { SLICES } from "../hooks/slices/list.ts";

/** Every subcommand that is not a hook event. */
export const COMMANDS: Group = {
  commands: [
    ...SLICES.flatMap((slice) => slice.commands ?? []),
    {
      name: "doctor",
      summary: "Try each installed hook, and say what to fix",
      load: () => import("./doctor/command.ts"),
    },
    { name: "lab", summary: "Record, replay and check hook behaviour", load: () => import("../lab/commands.ts") },
    { name: "serve", summary: "Answer hooks as a resident process", load: () => import("./resident/command.ts") },
  ],
};
