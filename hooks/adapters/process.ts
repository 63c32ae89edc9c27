import { isAbsolute } from "pathe";
import { deadline } from "../kernel/deadline.ts";
import type { Host } from "../kernel/world.ts";
import { statOf } from "./disk.ts";
import { which } from "./files.ts";

export interface RunOptions {
  readonly cwd: string;
  readonly timeoutMs: number;
  /** Added to the host's variables. An undefined one is taken away. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly stdin?: string;
}

export interface Ran {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** What to run. The program gets `env` and no other variable. */
export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  stdin?: string;
  timeoutMs: number;
}

/** How a program ended. */
export interface Exit extends Ran {
  readonly ms: number;
  readonly timedOut: boolean;
}

/** A program that was killed at its time limit. */
export class TimeoutError extends Error {}

const MAX_OUTPUT_CHARS = 64 * 2 ** 20;
/** A process that a program left behind can hold its pipes open for good. */
export const PIPE_GRACE_MS = 500;

/** Runs a program with an argument list, never a shell line. Null when the program or the folder is missing. */
export async function runProgram(
  host: Host,
  name: string,
  args: readonly string[],
  { cwd, timeoutMs, env, stdin }: RunOptions,
): Promise<Ran | null> {
  const program = isAbsolute(name) ? statOf(name) && name : which(host, name);
  if (!program || !statOf(cwd)?.isDirectory) return null;
  const variables = Object.entries({ ...host.environment(), ...env }).filter(([, value]) => value !== undefined);
  const launch = { program, args: [...args], cwd, env: Object.fromEntries(variables) as Launch["env"] };
  const { code, stdout, stderr, timedOut } = await runProcess({ ...launch, stdin, timeoutMs });
  if (timedOut) throw new TimeoutError(`${name} gave no answer in ${timeoutMs / 1000} s`);
  return { code, stdout, stderr };
}

/** Runs a program to its end or its deadline. Rejects only if it cannot start. */
export async function runProcess({ program, args, cwd, env, stdin, timeoutMs }: Launch): Promise<Exit> {
  const started = performance.now();
  const pipes = { stdin: stdin === undefined ? "null" : "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, ...pipes }).spawn();
  let timedOut = false;
  const spare = deadline(timeoutMs, () => {
    timedOut = true;
    killTree(child.pid);
  });
  if (stdin !== undefined) feed(child, stdin);

  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  const texts = Promise.all(readers.map(textFrom));
  const { code } = await child.status;
  const ms = performance.now() - started;
  spare();
  const endGrace = deadline(PIPE_GRACE_MS, () => readers.forEach((reader) => reader.cancel()));
  const [stdout, stderr] = await texts;
  endGrace();
  return { code, stdout, stderr, ms, timedOut };
}

function feed(child: Deno.ChildProcess, text: string): void {
  const writer = child.stdin.getWriter();
  // A program may exit without reading its input.
  writer.write(new TextEncoder().encode(text)).then(() => writer.close()).catch(() => {});
}

async function textFrom(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (text.length < MAX_OUTPUT_CHARS) text += decoder.decode(next.value, { stream: true });
  }
  return text + decoder.decode();
}

/** A shell or an npm launcher does not pass a kill on to the program that it waits for, so each descendant gets its own. */
function killTree(pid: number): void {
  if (Deno.build.os === "windows") return void outputOf("taskkill", ["/T", "/F", "/PID", String(pid)]);
  const children = outputOf("pgrep", ["-P", String(pid)]).split("\n").filter(Boolean).map(Number);
  try {
    Deno.kill(pid, "SIGKILL");
  } catch {
    // It ended by itself in the meantime.
  }
  children.forEach(killTree);
}

function outputOf(program: string, args: string[]): string {
  try {
    return new TextDecoder().decode(new Deno.Command(program, { args }).outputSync().stdout);
  } catch {
    return "";
  }
}
