/** A hook event as a process of its own: the payload on stdin, the answer on stdout. */
import { processHost, workingFolder } from "../hooks/adapters/host.ts";
import { readStdin, writeStderr, writeStdout } from "../hooks/adapters/stdio.ts";
import { answerText } from "../hooks/kernel/answer.ts";
import type { EventName } from "../hooks/kernel/events.ts";
import { MAX_PAYLOAD_BYTES } from "../hooks/kernel/limits.ts";
import { parsePayloadText } from "../hooks/kernel/payload.ts";
import { serveEvent } from "./event.ts";

/** Serves one event, and gives the exit code. It is never 2, which Claude Code reads as a block. */
export async function runHook(event: EventName, args: readonly string[]): Promise<number> {
  const served = await serveEvent({
    event,
    args,
    host: processHost,
    input: () => parsePayloadText(readStdin(MAX_PAYLOAD_BYTES)),
    cwd: workingFolder,
  });
  if ("failure" in served) writeStderr(`claudetto: ${served.failure}\n`);
  else writeStdout(answerText(served.answer));
  return "failure" in served ? 1 : 0;
}
