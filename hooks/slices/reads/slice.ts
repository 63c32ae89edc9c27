import { EDIT_TOOLS } from "../../kernel/events.ts";
import { on, type Slice } from "../../kernel/slice.ts";
import { glanceAtFile, glanceAtTranscript, noteRead } from "./notes.ts";

export const reads: Slice = {
  name: "reads",
  summary: "Stops a rejected call from being tried again, and a second read of an unchanged file",
  handlers: [
    // This phase sees the call before any rewrite, as the transcript has it, and a fault in it stops no call.
    on("PreToolUse", { phase: "observe", run: glanceAtTranscript }),
    on("PreToolUse", { match: ["Read", ...EDIT_TOOLS], phase: "check", run: glanceAtFile }),
    on("PreToolUse", { match: ["Read"], phase: "answer", run: noteRead }),
  ],
  rules: async () => [
    (await import("./rejected.ts")).rejectedCall,
    (await import("./second_read.ts")).secondRead,
    (await import("./look_again.ts")).lookAgain,
  ],
};
