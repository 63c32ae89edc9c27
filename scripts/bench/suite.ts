/** What a benchmark suite declares. Each file in suites/ has one as its default export. */
import { type EventName, subcommandOf } from "../../hooks/kernel/events.ts";
import { BINARY, type Playground } from "../../testing/playground.ts";

/** One thing to time. */
export interface Subject {
  readonly name: string;
  /** Runs it once, and throws if it did not do its job. It may give its own time, as `{ ms }`. */
  run(): Promise<unknown>;
  /** Its peak memory in kB, where that can be measured. */
  peakKb?(): Promise<number | null>;
  /** Runs before each run, untimed. */
  before?(): unknown;
  /** The subject that its time is a ratio of. Default: `EMPTY`. */
  readonly against?: string;
  /** A subject whose time is not this one's own, and is taken off it. */
  readonly minus?: string;
  /** The most that this ratio should be. */
  readonly target?: number;
  /** At most this many runs, for a slow subject. */
  readonly runs?: number;
}

export const EMPTY = "empty binary";
export const PARSE = "parse floor";

/** The command of a harmless Bash call, and of the parse floor. */
export const HARMLESS = "cd src && npm test -- --reporter=dot 2>&1 | tail -n 20";

export interface Bench {
  /** A playground that is removed after the suite. */
  ground(fixture?: string): Promise<Playground>;
  /** Something else to end after the suite. */
  defer(end: () => unknown): void;
  /** The folder of public data sets that `--data` named, if any. */
  readonly data?: string;
}

export type Suite = (bench: Bench) => Promise<Subject[]>;

export interface Spawned extends Omit<Subject, "name" | "run" | "peakKb"> {
  readonly stdin?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Throws unless the output shows that the job was done. Default: it exited 0. */
  check?(stdout: string, code: number): void;
}

const GNU_TIME = "/usr/bin/time";

/** A program in a playground as a subject. */
export function program(name: string, ground: Playground, argv: readonly string[], options: Spawned = {}): Subject {
  const { stdin, env, check, ...rest } = options;
  const input = stdin === undefined ? undefined : new TextEncoder().encode(stdin);
  const spawn = async ([path, ...args]: readonly string[]): Promise<string> => {
    const child = new Deno.Command(path, {
      args,
      cwd: ground.project,
      clearEnv: true,
      env: { ...ground.env, ...env },
      stdin: input ? "piped" : "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const writer = input && child.stdin.getWriter();
    writer?.write(input).then(() => writer.close()).catch(() => {});
    const { code, stdout, stderr } = await child.output();
    if (check) check(new TextDecoder().decode(stdout), code);
    else if (code !== 0) throw new Error(`Cannot time ${name}: exit ${code}\n${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stderr);
  };
  const peakKb = async (): Promise<number | null> =>
    ground.world.files.stat(GNU_TIME) && Deno.build.os === "linux"
      ? Number((await spawn([GNU_TIME, "-f", "\n%M", ...argv])).trim().split("\n").pop())
      : null;
  return { name, run: () => spawn(argv), peakKb, ...rest };
}

/** A hook's payload in a playground, as JSON. */
export function payloadIn(ground: Playground, event: EventName, fields: object = {}): string {
  const transcript_path = `${ground.home}/transcript.jsonl`;
  const common = { session_id: "bench", transcript_path, cwd: ground.project, permission_mode: "default" };
  return JSON.stringify({ ...common, hook_event_name: event, ...fields });
}

/** A hook event through the binary as a subject. */
export function hookEvent(
  name: string,
  ground: Playground,
  event: EventName,
  fields: object = {},
  options: Spawned = {},
): Subject {
  return program(name, ground, [BINARY, subcommandOf(event)], { stdin: payloadIn(ground, event, fields), ...options });
}
