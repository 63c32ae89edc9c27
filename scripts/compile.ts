/** Bundles an entry module and compiles it to one binary. */
import { basename, resolve } from "pathe";
import { which } from "../hooks/adapters/files.ts";
import { processHost } from "../hooks/adapters/host.ts";
import manifest from "../deno.json" with { type: "json" };
import { builtinCases } from "../lab/builtin.ts";
import { pack } from "../lab/packed.ts";
import { outputOf, ROOT } from "./repo.ts";
import { condaTool } from "./tools.ts";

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

/** Bundles `entry` into `outDir`, split at each `import()`, and gives the path of the bundled entry. */
export async function bundle(entry: string, outDir: string): Promise<string> {
  const scratch = await Deno.makeTempDir({ prefix: "claudetto-build-" });
  try {
    await Deno.remove(outDir, { recursive: true }).catch(() => {});
    const map = await writeImportMap(scratch);
    const flags = [
      "--quiet",
      "--minify",
      "--code-splitting",
      "--import-map",
      map,
      "--lock",
      `${scratch}/deno.lock`,
      "--outdir",
      outDir,
    ];
    await outputOf(Deno.execPath(), ["bundle", ...flags, entry]);
    return `${outDir}/${basename(entry, ".ts")}.js`;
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
        ...manifest.imports,
        "#build": "./build.ts",
        "#cases": "./cases.ts",
        "#packed": import.meta.resolve("../lab/packed.ts"),
      },
    }),
  };
  for (const [name, text] of Object.entries(files)) await Deno.writeTextFile(`${dir}/${name}`, text);
  return `${dir}/imports.json`;
}

/** Compiles a bundled entry. */
export async function compile(bundled: string, output: string, { offline, triple }: Target = {}): Promise<void> {
  const flags = ["--quiet", "--no-config", "--no-check", "--no-npm", "--allow-all", "--output", resolve(output)];
  // A binary that is running cannot be overwritten, only unlinked.
  await Deno.remove(output).catch(() => {});
  if (offline) {
    const old = `${await condaTool("deno=1.41.0")}/bin/deno`;
    // That runtime keeps `Deno.createHttpClient` behind a flag.
    await outputOf(old, ["compile", ...flags, "--unstable-http", bundled], { env: { DENORT_BIN: old } });
  } else {
    await outputOf(Deno.execPath(), ["compile", ...flags, ...triple ? ["--target", triple] : [], bundled]);
  }
}
