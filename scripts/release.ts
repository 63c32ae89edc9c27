/**
 * Makes dist/release: an archive for each platform, the plugin folder, the npm package and their checksums.
 * `--offline` makes only this platform's binary, on the offline build's runtime. `--out DIR` names another folder.
 */
import { parseArgs } from "node:util";
import { resolve } from "pathe";
import { sha256 } from "../hooks/kernel/hash.ts";
import manifest from "../package.json" with { type: "json" };
import { namesIn } from "../hooks/adapters/disk.ts";
import { SLICES } from "../hooks/slices/list.ts";
import { writePlugin } from "../hooks/slices/setup/api.ts";
import { bundle } from "./bundle.ts";
import { compile } from "./compile.ts";
import { thirdPartyLicences } from "./licences.ts";
import { outputOf, ROOT, say } from "./repo.ts";

const TRIPLES = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

const { values } = parseArgs({ options: { offline: { type: "boolean" }, out: { type: "string" } } });
const out = resolve(values.out ?? `${ROOT}/dist/release`);
if (!values.out) await Deno.remove(out, { recursive: true }).catch(() => {});
if (namesIn(out)?.length) throw new Error(`Cannot write the release to ${out}: the folder is not empty`);
await Deno.mkdir(out, { recursive: true });
const scratch = await Deno.makeTempDir({ prefix: "claudetto-release-" });

/** Packs a folder of the scratch space. Windows opens a .tar.gz too. */
async function archive(folder: string): Promise<void> {
  await outputOf("tar", ["-czf", `${out}/${folder}.tar.gz`, "-C", scratch, folder]);
}

try {
  const bundled = await bundle(`${ROOT}/mod.ts`, `${scratch}/bundle`);
  const licences = await thirdPartyLicences();
  for (const triple of values.offline ? [Deno.build.target] : TRIPLES) {
    const folder = `claudetto-${triple}`;
    await Deno.mkdir(`${scratch}/${folder}`);
    const binary = `${scratch}/${folder}/claudetto${triple.includes("windows") ? ".exe" : ""}`;
    await compile(bundled, binary, { offline: values.offline, triple });
    await Deno.copyFile(`${ROOT}/LICENSE`, `${scratch}/${folder}/LICENSE`);
    await Deno.writeTextFile(`${scratch}/${folder}/THIRD-PARTY.txt`, licences);
    await archive(folder);
  }
  // One plugin serves every platform, so it runs the `claudetto` on the user's PATH.
  await writePlugin(`${scratch}/claudetto-plugin`, { slices: SLICES, program: "claudetto" });
  await archive("claudetto-plugin");
  await outputOf("npm", ["pack", "--pack-destination", out]);
  const sums = namesIn(out)!.map(async (name) => `${await sha256(await Deno.readFile(`${out}/${name}`))}  ${name}\n`);
  await Deno.writeTextFile(`${out}/SHA256SUMS`, (await Promise.all(sums)).join(""));
} finally {
  await Deno.remove(scratch, { recursive: true });
}
say(`Released claudetto ${manifest.version} to ${out}: ${namesIn(out)!.join(", ")}`);
