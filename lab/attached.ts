import type { Launch } from "../hooks/adapters/process.ts";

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
