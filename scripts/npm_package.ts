/** Makes what the npm package holds. npm runs this before it packs, and when it installs from a git URL. */
import { bundle } from "./bundle.ts";
import { thirdPartyLicences } from "./licences.ts";
import { ROOT } from "./repo.ts";

await bundle(`${ROOT}/mod.ts`, `${ROOT}/dist/npm`);
await Deno.writeTextFile(`${ROOT}/dist/npm/THIRD-PARTY.txt`, await thirdPartyLicences());
