/** The running claudetto as files that can be copied elsewhere. */
import { basename, dirname, normalize } from "pathe";
import type { Host } from "../kernel/world.ts";
import { namesIn } from "./disk.ts";
import type { Item } from "./folder.ts";
import { runProgram } from "./process.ts";

const WINDOWS = Deno.build.os === "windows";
const COMPILE_TIMEOUT_MS = 300_000;

export const PROGRAM_NAME = WINDOWS ? "claudetto.exe" : "claudetto";

/** Left alone, V8 lets the resident server's young generations grow to over 100 MB of garbage. */
export const SMALL_HEAP = "--v8-flags=--max-semi-space-size=4";

const LAUNCHER = `#!/bin/sh
self=$0
[ -L "$self" ] && self=$(readlink -f "$self")
DENO_NO_UPDATE_CHECK=1 exec "\${self%/*}/runtime/deno" run -A --no-config ${SMALL_HEAP} "\${self%/*}/runtime/mod.js" "$@"
`;

/** The files that make `PROGRAM_NAME` run from any folder, in the order in which they are safe to replace. */
export async function programItems(host: Host): Promise<Item[]> {
  const runtime = normalize(Deno.execPath());
  if (!/^deno(\.exe)?$/i.test(basename(runtime))) return [{ path: PROGRAM_NAME, copyOf: runtime, executable: true }];

  // The npm package: Deno runs a bundle, and both lie in a cache that may be cleaned.
  const entry = normalize(decodeURIComponent(new URL(Deno.mainModule).pathname).replace(/^\/(?=\w:)/, ""));
  if (basename(entry) !== "mod.js") {
    throw new Error("Cannot install claudetto from its source: run `deno task build`, and then dist/claudetto");
  }
  if (WINDOWS) return [{ path: PROGRAM_NAME, copyOf: await compiled(host, runtime, entry), executable: true }];
  return [
    { path: "runtime/deno", copyOf: runtime, executable: true },
    ...[...chunksBeside(entry), "mod.js"].map((name) => ({
      path: `runtime/${name}`,
      copyOf: `${dirname(entry)}/${name}`,
    })),
    { path: PROGRAM_NAME, text: LAUNCHER, executable: true },
  ];
}

/** A hook in exec form cannot start a script on Windows. */
async function compiled(host: Host, deno: string, entry: string): Promise<string> {
  const cwd = dirname(entry);
  if (!namesIn(cwd)!.includes(PROGRAM_NAME)) {
    const ran = await runProgram(host, deno, compileArgs(entry, PROGRAM_NAME), { cwd, timeoutMs: COMPILE_TIMEOUT_MS });
    if (ran?.code !== 0) throw new Error(`Cannot compile ${entry}: ${ran?.stderr.trim()}`);
  }
  return `${cwd}/${PROGRAM_NAME}`;
}

function chunksBeside(entry: string): string[] {
  return namesIn(dirname(entry))!.filter((name) => name.endsWith(".js") && name !== basename(entry));
}

/** The `deno` arguments that compile a bundle, from its own folder. Its imports are hidden, so each chunk is named. */
export function compileArgs(entry: string, output: string, more: readonly string[] = [], v8 = SMALL_HEAP): string[] {
  const flags = ["--quiet", "--no-config", "--no-check", "--no-npm", "-A", v8, "--output", output, ...more];
  return ["compile", ...flags, ...chunksBeside(entry).map((name) => `--include=./${name}`), `./${basename(entry)}`];
}
