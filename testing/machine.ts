/** What this machine has, for the tests that need more than Node and git. `.ci/run` skips none of them. */
import { which } from "../hooks/adapters/files.ts";
import { processHost } from "../hooks/adapters/host.ts";
import { readText } from "../hooks/adapters/disk.ts";
import { BINARY } from "../scripts/repo.ts";

/** A test's options, which skip it where none of these programs is on `PATH`. */
export function withAny(...programs: string[]): { ignore: boolean } {
  return { ignore: !programs.some((program) => which(processHost, program)) };
}

/** A test's options, which skip it where no runtime could be had to compile with. */
export function withCompiled(): { ignore: boolean } {
  return { ignore: readText(BINARY, 10_000) !== null };
}
