/** Builds the binary, which many tests use, and runs the tests. Arguments go to `deno test`. */
import { build, localTarget } from "./compile.ts";
import { BINARY, ROOT } from "./repo.ts";

await build(`${ROOT}/mod.ts`, BINARY, localTarget());
const args = ["test", "--allow-all", "--no-check", "--parallel", ...Deno.args];
Deno.exit((await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status).code);
