/** Runs the programs that the lab tries out: other people's hooks, and Claude Code itself. */
import { killTree } from "../hooks/adapters/process.ts";

/** What to run. The program gets `env` and no other variable. */
export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  stdin: string;
  timeoutMs: number;
}

/** How a program ended. */
export interface Exit {
  code: number;
  stdout: string;
  stderr: string;
  ms: number;
  timedOut: boolean;
}

const MAX_OUTPUT_CHARS = 64 * 2 ** 20;
const PIPE_GRACE_MS = 1000;

/** Runs a program to its end or its deadline. Rejects only if it cannot start. */
export async function runProcess({ program, args, cwd, env, stdin, timeoutMs }: Launch): Promise<Exit> {
  const started = performance.now();
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, ...pipes }).spawn();
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    killTree(child.pid);
  }, timeoutMs);

  // A program is free to leave its input unread.
  const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const [out, err] = [collect(child.stdout), collect(child.stderr)];
  const { code } = await child.status;
  const ms = performance.now() - started;
  clearTimeout(deadline);

  // A background process that it left behind can hold the pipes open for good.
  const grace = setTimeout(() => [out, err].forEach((pipe) => pipe.cancel()), PIPE_GRACE_MS);
  const [stdout, stderr] = await Promise.all([out.text, err.text, fed]);
  clearTimeout(grace);
  return { code, stdout, stderr, ms, timedOut };
}

function collect(stream: ReadableStream<BufferSource>): { text: Promise<string>; cancel(): void } {
  const reader = stream.pipeThrough(new TextDecoderStream("utf-8", { ignoreBOM: true })).getReader();
  async function read(): Promise<string> {
    let text = "";
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if (text.length < MAX_OUTPUT_CHARS) text += next.value;
    }
    return text;
  }
  return { text: read(), cancel: () => void reader.cancel() };
}

/** Runs a program on the user's terminal, and gives its exit code. Ctrl-C is the program's to handle. */
export async function runAttached(
  { program, ...launch }: Pick<Launch, "program" | "args" | "cwd" | "env">,
  stdout: "inherit" | "null" = "inherit",
): Promise<number> {
  const ignore = (): void => {};
  Deno.addSignalListener("SIGINT", ignore);
  try {
    return (await new Deno.Command(program, { ...launch, clearEnv: true, stdout }).spawn().status).code;
  } finally {
    Deno.removeSignalListener("SIGINT", ignore);
  }
}
