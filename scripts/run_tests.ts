/** Builds the binary, which many tests use, and runs the tests. Arguments go to `deno test`. */
import { SMALL_HEAP } from "../hooks/adapters/own_program.ts";
import { shellQuote } from "../hooks/kernel/text.ts";
import { messageOf } from "../hooks/kernel/values.ts";
import { bundle } from "./bundle.ts";
import { compile, localTarget } from "./compile.ts";
import { BINARY, ROOT, say } from "./repo.ts";

const bundled = await bundle(`${ROOT}/mod.ts`, `${ROOT}/dist/claudetto.bundle`);
await compile(bundled, BINARY, localTarget()).catch((error) => {
  // A machine that reaches only npm has no runtime to compile with.
  if (localTarget().offline || Deno.build.os === "windows") throw error;
  say(
    `${messageOf(error).split("\n").slice(1).join(" ")}\nSo the tests run the bundle on Deno, as the npm package does.`,
  );
  const [cache, deno, entry] = [`${ROOT}/dist/cache`, Deno.execPath(), bundled.entry].map(shellQuote);
  const line =
    `DENO_DIR=${cache} DENO_NO_UPDATE_CHECK=1 exec ${deno} run -q -A --no-config ${SMALL_HEAP} ${entry} "$@"`;
  Deno.writeTextFileSync(BINARY, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
});
const args = ["test", "--allow-all", "--no-check", "--parallel", ...Deno.args];
Deno.exit((await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status).code);
