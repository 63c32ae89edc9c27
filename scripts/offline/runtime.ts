/**
 * The offline build, on Deno 1.41. That runtime hashes every compiled module at each start, used or not, at some
 * 2.5 ms a megabyte. So only a small loader is compiled, and it reads the chunks from the binary's file as they are
 * needed.
 */
import { compileArgs, SMALL_HEAP } from "../../hooks/adapters/own_program.ts";
import type { Bundle } from "../bundle.ts";
import { outputOf } from "../repo.ts";
import { condaTool } from "../tools.ts";
import loader from "./loader.js" with { type: "text" };

/** A hook does not live long enough to repay the optimizing of a pattern. On Deno 2 these cost more than they save. */
const V8_FLAGS = `${SMALL_HEAP},--regexp-tier-up-ticks=200,--no-regexp-peephole-optimization`;

/** Compiles a bundle with the old Deno. */
export async function withOldRuntime(bundled: Bundle, output: string): Promise<void> {
  const deno = `${await condaTool("deno=1.41.0")}/bin/deno`;
  const scratch = await Deno.makeTempDir({ prefix: "claudetto-build-" });
  try {
    const runtime = `${scratch}/runtime`;
    await Deno.copyFile(deno, runtime);
    // The entry is chunk 0, and each other has its number as its name.
    let count = 0;
    const chunks = await bundled.chunks({
      format: "amd",
      interop: "esModule",
      hoistTransitiveImports: false,
      entryFileNames: "0.js",
      chunkFileNames: () => `${++count}.js`,
    });
    const bounds = [(await Deno.stat(runtime)).size];
    for (const { code } of chunks.sort((a, b) => parseInt(a.fileName) - parseInt(b.fileName))) {
      const bytes = new TextEncoder().encode(code);
      Deno.writeFileSync(runtime, bytes, { append: true });
      bounds.push(bounds.at(-1)! + bytes.length);
    }
    await Deno.writeTextFile(`${scratch}/mod.js`, `const BOUNDS = ${JSON.stringify(bounds)};\n${loader}`);
    // That runtime keeps `Deno.createHttpClient` and file locks behind flags.
    const flags = ["--unstable-http", "--unstable-fs"];
    await outputOf(deno, compileArgs(`${scratch}/mod.js`, output, flags, V8_FLAGS), {
      cwd: scratch,
      env: { DENORT_BIN: runtime },
    });
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
