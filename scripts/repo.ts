/** What the project's scripts share. */
import { resolve } from "pathe";
import { writeStdout } from "../hooks/adapters/stdio.ts";

export const ROOT = resolve(import.meta.dirname!, "..");
export const BINARY = `${ROOT}/dist/claudetto${Deno.build.os === "windows" ? ".exe" : ""}`;

export function say(line: string): void {
  writeStdout(`${line}\n`);
}

/** Runs a program and gives its stdout. Throws with its stderr when it fails. */
export async function outputOf(
  program: string,
  args: readonly string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const { code, stdout, stderr } = await new Deno.Command(program, { cwd: ROOT, ...options, args: [...args] }).output();
  if (code !== 0) {
    throw new Error(`Cannot run ${program} ${args.join(" ")}: exit ${code}\n${new TextDecoder().decode(stderr)}`);
  }
  return new TextDecoder().decode(stdout);
}
