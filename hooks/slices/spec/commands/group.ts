import type { Command, CommandEntry, Group } from "../../../kernel/command.ts";

function entry(name: string, summary: string, load: CommandEntry["load"]): CommandEntry {
  return { name, summary, load };
}

/** For a command that shares its module with others. */
function among<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Command>>,
  name: Name,
  summary: string,
): CommandEntry {
  return entry(name, summary, async () => ({ default: (await load())[name] }));
}

const steps = () => import("../moves/steps.ts");
const board = () => import("./board.ts");
const details = () => import("./details.ts");
const order = () => import("./order.ts");

export default {
  commands: [
    entry("specify", "Start a change, or pass its requirements", () => import("../moves/specify.ts")),
    entry("plan", "Pass a large change's packages", () => import("../moves/plan.ts")),
    among(steps, "implement", "Start a package"),
    entry("verify", "Run a package's command, and log the result", () => import("../moves/verify.ts")),
    among(steps, "review", "Approve or reject a verified package"),
    entry("merge", "Merge an approved package", () => import("../moves/merge.ts")),
    entry("accept", "Accept a change whose packages are finished", () => import("../moves/accept.ts")),
    entry("archive", "Add an accepted change's requirements to the specs", () => import("../moves/archive.ts")),
    among(steps, "block", "Set a package aside"),
    among(steps, "drop", "Cancel a package or a change"),
    among(board, "status", "Show each open change as a board"),
    among(board, "list", "List open and archived changes"),
    among(details, "show", "Show a change or a package"),
    among(details, "next", "Print the brief of the next package"),
    among(details, "brief", "Print all that an agent needs to work on a package"),
    among(order, "ready", "List the packages that can start now"),
    among(order, "deps", "Show waves, blocked chains, overlaps, missing deps and cycles"),
    entry("log", "Print a change's events", () => import("./log.ts")),
    entry("validate", "Look for faults in a change's files", () => import("./validate.ts")),
    entry("runs", "Say how many agents may start now", () => import("./runs.ts")),
  ],
} satisfies Group;
