import { isAbsolute } from "pathe";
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

/** A program that was killed at its time limit. */
export class TimeoutError extends Error {}

/** Runs a program with an argument list, never a shell line. Null when the program or the folder is missing. */
export async function runProgram(
  host: Host,
  program: string,
  args: readonly string[],
  { cwd, timeoutMs, env, stdin }: RunOptions,
): Promise<Ran | null> {
  const path = isAbsolute(program) ? statOf(program) && program : which(host, program);
  if (!path || !statOf(cwd)?.isDirectory) return null;
  const variables = Object.entries({ ...host.environment(), ...env }).filter(([, value]) => value !== undefined);
  const child = new Deno.Command(path, {
    args: [...args],
    cwd,
    clearEnv: true,
    env: Object.fromEntries(variables) as Record<string, string>,
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  if (stdin !== undefined) feed(child, stdin);
  let timer: number | undefined;
  // A grandchild can hold the pipes open past the kill, so the time limit does not wait for them.
  const late = new Promise<never>((_, reject) => {
    timer = Number(setTimeout(() => {
      killTree(child.pid);
      reject(new TimeoutError(`${program} gave no answer in ${timeoutMs / 1000} s`));
    }, timeoutMs));
  });
  try {
    const { code, stdout, stderr } = await Promise.race([child.output(), late]);
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  } finally {
    clearTimeout(timer);
  }
}

function feed(child: Deno.ChildProcess, text: string): void {
  const writer = child.stdin.getWriter();
  // A program may exit without reading its input.
  writer.write(new TextEncoder().encode(text)).then(() => writer.close()).catch(() => {});
}

/** A shell or an npm launcher does not pass a kill on to the program that it waits for, so each descendant gets its own. */
export function killTree(pid: number): void {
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
