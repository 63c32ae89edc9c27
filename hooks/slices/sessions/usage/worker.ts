import { serveShare } from "../../../adapters/threads.ts";
import { scanTranscript } from "./scan.ts";

/** What a thread named "transcripts" does. */
export function work(): void {
  serveShare(scanTranscript);
}
