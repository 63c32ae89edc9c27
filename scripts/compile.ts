/** Compiles an entry module to one binary. */
import { resolve } from "pathe";
import { which } from "../hooks/adapters/files.ts";
import { processHost } from "../hooks/adapters/host.ts";
import { type Bundle, bundle } from "./bundle.ts";
import { withOldRuntime } from "./offline/runtime.ts";
import { outputOf } from "./repo.ts";

export interface Target {
  /** Use conda-forge's Deno 1.41 as the runtime, where `deno compile` cannot download its own. */
  readonly offline?: boolean;
  /** Another platform's triple, as `deno compile --target` takes it. */
  readonly triple?: string;
}

export const V8_FLAGS = [
  // Left alone, the resident server's two young generations grow to 64 MB of garbage.
  "--max-semi-space-size=4",
  // A hook does not live long enough to repay the optimizing of a pattern that it runs a few times.
  "--regexp-tier-up-ticks=200",
  "--no-regexp-peephole-optimization",
];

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
  const args = ["compile", "--quiet", "--no-config", "--no-check", "--no-npm", "-A", "--output", resolve(output)];
  args.push(`--v8-flags=${V8_FLAGS.join(",")}`);
  // A binary that is running cannot be overwritten, only unlinked.
  await Deno.remove(output).catch(() => {});
  if (offline) await withOldRuntime(bundled, args);
  else await outputOf(Deno.execPath(), [...args, ...triple ? ["--target", triple] : [], bundled.entry]);
}
