/**
 * The offline build, on Deno 1.41. That runtime hashes every compiled module at each start, used or not, at some
 * 2.5 ms a megabyte. So only a small loader is compiled, and it reads the chunks from the binary's file as they are
 * needed.
 */
import type { Bundle } from "../bundle.ts";
import { outputOf } from "../repo.ts";
import { condaTool } from "../tools.ts";
import loader from "./loader.js" with { type: "text" };

/** Runs the old Deno with `args`, a compile command, on a bundle. */
export async function withOldRuntime(bundled: Bundle, args: readonly string[]): Promise<void> {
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
    await outputOf(deno, [...args, "--unstable-http", "--unstable-fs", `${scratch}/mod.js`], {
      env: { DENORT_BIN: runtime },
    });
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
