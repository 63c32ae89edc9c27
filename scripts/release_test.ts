import assert from "node:assert/strict";
import { namesIn } from "../hooks/adapters/disk.ts";
import { compileArgs } from "../hooks/adapters/own_program.ts";
import manifest from "../package.json" with { type: "json" };
import { playground } from "../testing/playground.ts";
import { localTarget } from "./compile.ts";
import { BINARY, outputOf, ROOT } from "./repo.ts";
import { condaTool } from "./tools.ts";
import { withAny, withCompiled } from "../testing/machine.ts";

/** Installs with `command` in a fresh HOME, takes the download away, and has the installed hook guard a call. */
async function doesItsJob(ground, command, download) {
  assert.match(await ground.sh(`${command} lab replay`), /^\d+ passed, 0 failed$/);
  await ground.sh(`${command} setup --apply`);
  await Deno.remove(download, { recursive: true });
  ground.write({ "src/app.ts": "// unsaved\n" });
  const { hooks } = JSON.parse(ground.read("~/.claude/settings.json"));
  const { command: program, args } = hooks.PreToolUse[0].hooks[0];
  ground.write({
    "~/call.json": { cwd: ground.project, tool_name: "Bash", tool_input: { command: "git reset --hard" } },
  });
  assert.match(await ground.sh(`'${program}' ${args.join(" ")} < ~/call.json`), /"ask".*src\/app\.ts/);
}

async function fromNpm(spec) {
  await using ground = await playground("repo");
  const prefix = `${ground.root}/npm`;
  await outputOf("npm", ["install", "--prefix", prefix, "--no-audit", "--no-fund", spec], { cwd: ground.root });
  await doesItsJob(ground, `${prefix}/node_modules/.bin/claudetto`, prefix);
}

Deno.test("a release works outside the checkout", withCompiled(), async (t) => {
  await using ground = await playground("repo");
  const out = `${ground.root}/release`;
  await outputOf(Deno.execPath(), ["task", "release", "--out", out, ...localTarget().offline ? ["--offline"] : []]);

  await t.step("every file has its checksum", async () => {
    const sums = ground.read(`${out}/SHA256SUMS`).trim().split("\n").map((line) => line.split("  "));
    assert.equal(sums.length, [...Deno.readDirSync(out)].length - 1);
    const { createHash } = await import("node:crypto");
    for (const [sum, name] of sums) {
      assert.equal(createHash("sha256").update(Deno.readFileSync(`${out}/${name}`)).digest("hex"), sum);
    }
  });
  await t.step("from the binary alone, in a folder with a space and an accent", async () => {
    const folder = `${ground.home}/Télé chargements`;
    const name = `claudetto-${Deno.build.target}`;
    await ground.sh(`mkdir '${folder}' && tar -xzf '${out}/${name}.tar.gz' -C '${folder}'`);
    await doesItsJob(ground, `'${folder}/${name}/claudetto'`, folder);
  });
  await t.step("the plugin folder is the one that the binary makes", async () => {
    await ground.sh(`tar -xzf '${out}/claudetto-plugin.tar.gz' -C ~`);
    const check = ["setup", "--plugin", `${ground.home}/claudetto-plugin`, "--binary", "claudetto", "--check"];
    assert.match((await ground.run(check)).stdout, /is up to date/);
  });
  await t.step("from the npm package's tarball", () => fromNpm(`${out}/claudetto-${manifest.version}.tgz`));
});

Deno.test("it installs from a git URL", async () => {
  // A repository of the files as they are now, so that the test does not depend on what is committed.
  await using ground = await playground();
  await ground.sh(`git init -q . && git --work-tree='${ROOT}' add -A && git commit -qm snapshot`);
  await fromNpm(`git+file://${ground.project}`);
});

Deno.test("actionlint passes the workflows", withAny("micromamba"), async () => {
  const workflows = ["ci", "release"].map((name) => `.github/workflows/${name}.yml`);
  assert.equal(await outputOf(`${await condaTool("actionlint=1.7.12")}/bin/actionlint`, workflows), "");
});

Deno.test("Deno 2's compile takes in every chunk", { ignore: Deno.build.os !== "linux" }, async () => {
  await using ground = await playground();
  const cwd = `${BINARY}.bundle`;
  // Any program can stand in for the runtime, since the result is only read.
  const env = { DENORT_BIN: "/bin/true" };
  await outputOf(Deno.execPath(), compileArgs(`${cwd}/mod.js`, `${ground.root}/out`), { cwd, env });
  const compiled = ground.read(`${ground.root}/out`);
  assert.deepEqual(namesIn(cwd).filter((name) => !compiled.includes(ground.read(`${cwd}/${name}`).slice(-80))), []);
});
