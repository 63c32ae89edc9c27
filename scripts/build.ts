/** Makes dist/claudetto. With `--offline`, it downloads no runtime from Deno's site. */
import { build } from "./compile.ts";
import { BINARY, ROOT, say } from "./repo.ts";

await build(`${ROOT}/mod.ts`, BINARY, { offline: Deno.args.includes("--offline") });
say(`Built ${BINARY.slice(ROOT.length + 1)}`);
