/** Bundles an entry module into chunks that load on demand. */
import { basename } from "pathe";
import { type OutputChunk, type OutputOptions, type OutputPlugin, rollup } from "rollup";
import config from "../deno.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };
import { builtinCases } from "../lab/builtin.ts";
import { pack } from "../lab/packed.ts";
import { outputOf, ROOT } from "./repo.ts";

export interface Bundle {
  /** The path of the entry, among its chunks as ES modules. */
  readonly entry: string;
  /** The same chunks in another form. */
  chunks(output: OutputOptions): Promise<OutputChunk[]>;
}

/** At each start, `deno run` reads every module that it can see an import of. It does not see through this form. */
const UNSEEN: OutputPlugin = { name: "unseen", renderDynamicImport: () => ({ left: "import((0,", right: "))" }) };

/** Bundles `entry` into `outDir`. */
export async function bundle(entry: string, outDir: string): Promise<Bundle> {
  const scratch = await Deno.makeTempDir({ prefix: "claudetto-build-" });
  const name = `${basename(entry, ".ts")}.js`;
  try {
    const inputs = ["--import-map", await writeImportMap(scratch), "--lock", `${scratch}/deno.lock`];
    // For its own platform, Deno makes every hook import `node:module`, which is slow, for a few libraries' sake.
    const platform = ["--platform=browser", "--external=node:*"];
    const flags = ["--quiet", "--minify", "--code-splitting", ...platform, "--outdir", `${scratch}/split`];
    await outputOf(Deno.execPath(), ["bundle", ...inputs, ...flags, entry]);
    // Deno makes a chunk for each set of importers. Rollup joins those that are always loaded together.
    const graph = await rollup({
      input: `${scratch}/split/${name}`,
      external: /^node:/,
      preserveEntrySignatures: false,
      treeshake: false,
      logLevel: "silent",
    });
    const chunks = async (output: OutputOptions): Promise<OutputChunk[]> =>
      (await graph.generate({ compact: true, generatedCode: "es2015", ...output })).output
        .filter((file) => file.type === "chunk");

    await Deno.remove(outDir, { recursive: true }).catch(() => {});
    await Deno.mkdir(outDir, { recursive: true });
    for (const { fileName, code } of await chunks({ format: "es", chunkFileNames: "[hash].js", plugins: [UNSEEN] })) {
      Deno.writeTextFileSync(`${outDir}/${fileName}`, code);
    }
    return { entry: `${outDir}/${name}`, chunks };
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}

/** The project's import map, in which `#build` and `#cases` hold this build's values. */
async function writeImportMap(dir: string): Promise<string> {
  const commit = await outputOf("git", ["rev-parse", "--short=7", "HEAD"]).then((id) => id.trim(), () => "unknown");
  const files = {
    "build.ts": `export const BUILD = ${JSON.stringify({ version: manifest.version, commit })};`,
    "cases.ts": `import { unpack } from "#packed";
      export const builtinCases = () => unpack("${await pack(await builtinCases())}");`,
    // A copy, since another import map would have Deno rewrite the project's.
    "deno.lock": await Deno.readTextFile(`${ROOT}/deno.lock`),
    "imports.json": JSON.stringify({
      imports: {
        ...config.imports,
        "#build": "./build.ts",
        "#cases": "./cases.ts",
        "#packed": import.meta.resolve("../lab/packed.ts"),
      },
    }),
  };
  for (const [name, text] of Object.entries(files)) await Deno.writeTextFile(`${dir}/${name}`, text);
  return `${dir}/imports.json`;
}
