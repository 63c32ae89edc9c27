import { join } from "pathe";
import type { Host } from "../kernel/world.ts";
import { statOf } from "./disk.ts";
import { checkout } from "./files.ts";
import { placesOf } from "./host.ts";

/** Gives `use` the variables that point git at a copy of the work tree's index, and the folder that holds it. */
export async function withScratchIndex<T>(
  host: Host,
  dir: string,
  use: (env: Record<string, string>, scratch: string) => Promise<T>,
): Promise<T> {
  const scratch = Deno.makeTempDirSync({ dir: placesOf(host).temp, prefix: "claudetto-index-" });
  const copy = join(scratch, "index");
  try {
    const index = join(checkout(dir)?.gitDir ?? dir, "index");
    const info = statOf(index);
    if (info?.isFile) {
      Deno.copyFileSync(index, copy);
      // Git looks again at a file that is as new as the index. A copy with a later time would hide its change.
      Deno.utimeSync(copy, info.mtime!, info.mtime!);
    }
    return await use({ GIT_INDEX_FILE: copy }, scratch);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
