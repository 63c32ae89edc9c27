import assert from "node:assert/strict";
import { readBash } from "../../kernel/shell/read.ts";
import { additionOf } from "./additions.ts";
import { mayAddPackages } from "./managers.ts";

const additions = (command) =>
  readBash(command, { cwd: "/p", home: "/h", env: () => null, readScript: () => null }).calls
    .filter(mayAddPackages).flatMap((call) => additionOf(call) ?? []);

Deno.test("the names that a command fetches are found", () => {
  for (
    const [command, names] of [
      ["npm i a b@1.2 @s/c@latest 'd@>=1 <2'", "a b @s/c d"],
      ["npm install --save-dev -w web --omit dev a", "a"],
      ["npm --prefix app add a", "a"],
      ["npm i x@npm:a@1 y@npm:@s/b npm:c", "a @s/b c"],
      ["yarn add a@npm:^1.0.0", "a"],
      ["pnpm -F web add -w a", "a"],
      ["yarn global add a; yarn workspace web add b", "a b"],
      ["bun add -d a && bash -c 'sudo bun install b'", "a b"],
      ["npm i a@$(cat version) $(cat list)", "a"],
      ["npm i --@s:registry https://r.test @s/a", "@s/a"],
      ["npm i . ./a ../b /c ~/d e.tgz u/r u/r#main github:u/r git+ssh://h/r.git jsr:@s/a", ""],
      ["npm i a@file:../a b@link:b c@workspace:^ d@catalog: e@u/r", ""],
      ["pnpm add --workspace ui", ""],
      ["npm run add a; npm view i a; npm i --help a; yarn install a", ""],
      ["ssh box npm i a", ""],
      ["npm i --registry $(cat url) a", ""],
    ]
  ) assert.equal(additions(command).flatMap(({ names }) => names).join(" "), names, command);
});

Deno.test("the folder, flags and variables of an install are kept", () => {
  assert.deepEqual(additions("cd a && npm_config_tag=x pnpm -C b add -g --registry=https://r.test c"), [
    {
      manager: "pnpm",
      dir: "/p/a/b",
      global: true,
      flags: { registry: "https://r.test" },
      env: { npm_config_tag: "x" },
      names: ["c"],
    },
  ]);
});
