/** claudetto's entry: a hook event is served at once, and any other subcommand is loaded by name. */
import { runHook } from "./cli/hook.ts";
import { commandLine, exit } from "./hooks/adapters/stdio.ts";
import { eventOf } from "./hooks/kernel/events.ts";

async function main([name = "", ...args]: readonly string[]): Promise<number> {
  const event = eventOf(name);
  if (event && !args.includes("--help")) return await runHook(event, args);
  return await (await import("./cli/run.ts")).runCommandLine(commandLine());
}

// Threads start from this module too, as a compiled binary has no other entry.
// No top-level await: a lazy chunk that imports from this one would wait for it for ever.
if (!("WorkerGlobalScope" in globalThis)) main(commandLine()).then(exit);
else if (globalThis.name === "transcripts") {
  import("./hooks/slices/sessions/usage/worker.ts").then(({ work }) => work());
} else import("./cli/resident/worker.ts").then(({ work }) => work());
