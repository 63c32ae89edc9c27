/** Runs check commands. Only a CLI command may call this, since it uses adapters directly. */
import { runInGroup } from "../../adapters/check_process.ts";
import { replaceFile } from "../../adapters/disk.ts";
import { PRIVATE } from "../../adapters/store.ts";
import type { Cli } from "../../kernel/command.ts";
import { quickHash } from "../../kernel/hash.ts";
import { redact } from "../../kernel/redact.ts";
import { clip, printable } from "../../kernel/text.ts";
import { LOG_BYTES, TAIL_LINE_CHARS, TAIL_LINES } from "./limits.ts";
import { options } from "./options.ts";

export interface CheckResult {
  readonly command: string;
  /** 0 when it passed, and 124 when it was killed at its time limit. */
  readonly code: number;
  readonly timedOut: boolean;
  readonly ms: number;
  /** The last lines of its output, safe to print. */
  readonly tail: readonly string[];
  /** The file with the rest, redacted. Null when it could not be written. */
  readonly log: string | null;
}

export interface CheckRun {
  readonly cwd: string;
  /** The default of these two is the config's. */
  readonly timeoutSeconds?: number;
  readonly jobs?: number;
  onEnd?(result: CheckResult): void;
}

const TIMED_OUT = 124;
// deno-lint-ignore no-control-regex
const TERMINAL_CODES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)/g;

/** Runs each command under `bash -o pipefail`, whatever became of the others. The results keep their order. */
export async function runChecks(cli: Cli, commands: readonly string[], run: CheckRun): Promise<CheckResult[]> {
  const configured = cli.config.values(options);
  const { cwd, jobs = configured.jobs, timeoutSeconds = configured.timeoutSeconds } = run;
  const logs = `${cli.world.env.places().data}/${await cli.project.folder()}/check-logs`;
  const results: CheckResult[] = [];
  const waiting = commands.entries();
  const work = async (): Promise<void> => {
    for (const [i, command] of waiting) {
      const ran = await runInGroup(cli.host, command, { cwd, timeoutMs: timeoutSeconds * 1000, keptBytes: LOG_BYTES });
      const code = ran.timedOut ? TIMED_OUT : ran.code;
      const output = ran.output.replace(TERMINAL_CODES, "");
      const gap = ran.dropped > 0 ? `[${ran.dropped} bytes were dropped here]\n` : "";
      results[i] = {
        command,
        code,
        timedOut: ran.timedOut,
        ms: ran.ms,
        tail: tailOf(output, code === 0 ? TAIL_LINES.passed : TAIL_LINES.failed),
        log: saveLog(`${logs}/${quickHash(`${cwd} ${command}`)}.log`, `$ ${command}\n${gap}${output}`),
      };
      run.onEnd?.(results[i]);
    }
  };
  await Promise.all(Array.from({ length: Math.min(jobs, commands.length) }, work));
  return results;
}

/** The last lines as a terminal would show them: of a progress bar, only its final state. */
export function tailOf(output: string, lines: number): string[] {
  const text = output.trimEnd();
  return (text === "" ? [] : text.split("\n").slice(-lines))
    .map((line) => printable(clip(line.trimEnd().split("\r").pop()!, TAIL_LINE_CHARS)));
}

function saveLog(path: string, text: string): string | null {
  try {
    replaceFile(path, redact(text), PRIVATE);
    return path;
  } catch {
    return null;
  }
}
