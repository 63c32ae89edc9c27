import type { Host } from "../kernel/world.ts";
import { statOf } from "./disk.ts";
import { which } from "./files.ts";
import { deadline } from "../kernel/deadline.ts";
import { PIPE_GRACE_MS } from "./process.ts";

export interface GroupRun {
  readonly code: number;
  readonly timedOut: boolean;
  /** The end of stdout and stderr, in the order that they were written. */
  readonly output: string;
  /** How many bytes before that were dropped. */
  readonly dropped: number;
  readonly ms: number;
}

/**
 * Job control gives the command a process group, which Deno cannot. A watcher ends that group once its stdin closes:
 * at the time limit, and also when claudetto itself is interrupted or killed.
 */
const SUPERVISOR = `set -m
"$BASH" -o pipefail -c "$1" </dev/null 2>&1 &
job=$!
{ read -r; kill -TERM -- -$job; sleep 2; kill -KILL -- -$job; } >/dev/null &
watcher=$!
wait $job
code=$?
kill -KILL -- -$job -$watcher
exit $code`;

/** Runs a Bash command in a process group of its own, and leaves nothing of that group running. */
export async function runInGroup(
  host: Host,
  command: string,
  { cwd, timeoutMs, keptBytes }: { cwd: string; timeoutMs: number; keptBytes: number },
): Promise<GroupRun> {
  const bash = host.env("CLAUDE_CODE_GIT_BASH_PATH") || which(host, "bash");
  if (!bash) throw new Error("Cannot run a check: bash is not on PATH");
  if (!statOf(cwd)?.isDirectory) throw new Error(`Cannot run a check in ${cwd}: there is no such folder`);
  const started = performance.now();
  const child = new Deno.Command(bash, {
    args: ["-c", SUPERVISOR, "claudetto", command],
    cwd,
    clearEnv: true,
    env: host.environment(),
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const release = (): Promise<void> => child.stdin.close().catch(() => {});
  let timedOut = false;
  const spare = deadline(timeoutMs, () => (timedOut = true, release()));

  const reader = child.stdout.getReader();
  const reading = readEnd(reader, keptBytes);
  const { code } = await child.status;
  const ms = Math.round(performance.now() - started);
  spare();
  const endGrace = deadline(PIPE_GRACE_MS, () => reader.cancel());
  const [end] = await Promise.all([reading, release()]);
  endGrace();
  return { code, timedOut, ms, ...end };
}

async function readEnd(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  keptBytes: number,
): Promise<Pick<GroupRun, "output" | "dropped">> {
  const decoder = new TextDecoder();
  const chunks: { text: string; bytes: number }[] = [];
  let [first, kept, dropped] = [0, 0, 0];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push({ text: decoder.decode(next.value, { stream: true }), bytes: next.value.length });
    for (kept += next.value.length; kept - chunks[first].bytes >= keptBytes; first++) {
      kept -= chunks[first].bytes;
      dropped += chunks[first].bytes;
    }
    if (first > chunks.length / 2) first -= chunks.splice(0, first).length;
  }
  return { output: chunks.slice(first).map(({ text }) => text).join("") + decoder.decode(), dropped };
}
