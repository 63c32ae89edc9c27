/** Compiles an entry module to one binary. */
import { dirname, resolve } from "pathe";
import { which } from "../hooks/adapters/files.ts";
import { processHost } from "../hooks/adapters/host.ts";
import { compileArgs } from "../hooks/adapters/own_program.ts";
import { type Bundle, bundle } from "./bundle.ts";
import { withOldRuntime } from "./offline/runtime.ts";
import { outputOf } from "./repo.ts";

export interface Target {
  /** Use conda-forge's Deno 1.41 as the runtime, where `deno compile` cannot download its own. */
  readonly offline?: boolean;
  /** Another platform's triple, as `deno compile --target` takes it. */
  readonly triple?: string;
}

/** The build for tests and benchmarks: the offline one where micromamba is at hand, since it needs no other site. */
export function localTarget(): Target {
  return { offline: which(processHost, "micromamba") !== null };
}

/** Makes a binary of `entry`, and leaves its bundle beside it. */
export async function build(entry: string, output: string, target?: Target): Promise<void> {
  await compile(await bundle(entry, `${output.replace(/\.exe$/, "")}.bundle`), output, target);
}

/** Compiles a bundle. */
export async function compile(bundled: Bundle, output: string, { offline, triple }: Target = {}): Promise<void> {
  // A binary that is running cannot be overwritten, only unlinked.
  await Deno.remove(output).catch(() => {});
  if (offline) return await withOldRuntime(bundled, resolve(output));
  const args = compileArgs(bundled.entry, resolve(output), triple ? ["--target", triple] : []);
  await outputOf(Deno.execPath(), args, { cwd: dirname(bundled.entry) });
}
