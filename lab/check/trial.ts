/** Runs one declared hook on its samples, and gathers what it did. */
import { contractOf, USUAL_TIMEOUT } from "../hook/contract.ts";
import { type Effect, readRun } from "../hook/effect.ts";
import { type CommandHook, invokeHook } from "../hook/invoke.ts";
import { error, type Problem, warning } from "../hook/problem.ts";
import type { Folders } from "../sandbox/folders.ts";
import type { Declaration } from "./declarations.ts";
import { samplesFor } from "./samples.ts";

/** How a hook fared. */
export interface Trial {
  runs: { sample: string; exitCode: number; ms: number; effect: Effect }[];
  /** One of each kind, with the first sample that showed it. */
  problems: (Problem & { sample: string })[];
  /** The median time of a run. */
  ms: number;
}

/** Where trials run, and how long one run may take at most. */
export interface Bench {
  folders: Required<Folders>;
  env: Record<string, string>;
  waitSeconds: number;
}

/** After one of these, further samples would only show the same. */
const FINAL = ["timeout", "missing-command", "not-executable"];

/** Runs the samples one after another, so that their times are the hook's own. */
export async function tryHook(declared: Declaration, hook: CommandHook, bench: Bench): Promise<Trial> {
  const { event } = declared;
  const allowed = hook.timeout ?? contractOf(event)?.timeout ?? USUAL_TIMEOUT;
  const place = { cwd: bench.folders.project, env: bench.env, timeoutMs: Math.min(allowed, bench.waitSeconds) * 1000 };
  const runs: Trial["runs"] = [];
  const problems = new Map<string, Trial["problems"][number]>();

  for (const { label, payload } of samplesFor(declared, bench.folders)) {
    const exit = await invokeHook(hook, `${JSON.stringify(payload)}\n`, place);
    const { effect, problems: found } = exit.timedOut
      ? { effect: {}, problems: [timeout(hook, allowed, bench.waitSeconds)] }
      : readRun(exit, event, hook);
    if (payload.stop_hook_active && effect.verdict === "block") {
      found.push(warning("stop-loop", "Blocks again after its own block, so Claude loops. Check stop_hook_active."));
    }
    runs.push({ sample: label, exitCode: exit.code, ms: Math.round(exit.ms), effect });
    for (const problem of found) {
      // What a hook printed differs from one sample to the next, while the fault is the same.
      const kind = problem.message.replace(/\(.*\)/s, "");
      if (!problems.has(kind)) problems.set(kind, { ...problem, sample: label });
    }
    if (found.some(({ code }) => FINAL.includes(code))) break;
  }
  const times = runs.map(({ ms }) => ms).sort((a, b) => a - b);
  return { runs, problems: [...problems.values()], ms: times[(times.length - 1) >> 1] };
}

function timeout(hook: CommandHook, allowed: number, waited: number): Problem {
  if (allowed <= waited) {
    return error("timeout", `Passes its timeout of ${allowed} s, so Claude Code stops it and its answer is lost.`);
  }
  const fact = `Gave no answer in ${waited} s`;
  return hook.timeout || hook.async
    ? warning("timeout", `${fact}. To wait its full ${allowed} s, pass --timeout ${allowed}.`)
    : error("timeout", `${fact}, and would hold Claude up for ${allowed} s. If it needs that long, set "timeout".`);
}
