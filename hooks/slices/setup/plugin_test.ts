import assert from "node:assert/strict";
import { jsonIn, setup } from "../../../testing/install.ts";
import { BINARY, playground } from "../../../testing/playground.ts";
import { SLICES } from "../list.ts";
import { pluginItems } from "./plugin.ts";
import { readFrontMatter } from "../../kernel/front_matter.ts";

Deno.test("--check names each file that differs or has no source, and a rewrite deletes only its own", async () => {
  await using ground = await playground();
  const flags = ["--plugin", "out", "--binary", "claudetto"];
  await setup(ground, ...flags, "--resident");
  await setup(ground, ...flags, "--resident", "--check");
  await ground.sh("echo edited >> out/README.md; rm out/LICENSE; echo mine > out/notes.txt");
  const checked = await ground.run(["setup", ...flags, "--check"]);
  assert.equal(checked.code, 1);
  assert.deepEqual(checked.stdout.trim().split("\n").sort(), [
    ".claude-plugin/generated.txt differs",
    ".mcp.json has no source",
    "LICENSE is missing",
    "README.md differs",
    "hooks/hooks.json differs",
    "notes.txt has no source",
  ]);
  await setup(ground, ...flags);
  assert.equal((await ground.run(["setup", ...flags, "--check"])).stdout, "notes.txt has no source\n");
  assert.deepEqual(jsonIn(ground, "out/hooks/hooks.json").modules, ["./mod.js"]);
  assert.match((await ground.run(["setup", "--plugin", "."])).stderr, /it holds other files/);
});

Deno.test("the generated hooks pass `lab check`", async () => {
  await using ground = await playground();
  await setup(ground, "--plugin", "out", "--binary", BINARY);
  const checked = await ground.run(["lab", "check", "out/hooks/hooks.json"], { timeoutMs: 240_000 });
  assert.match(checked.stdout, /hooks: 0 errors, 0 warnings\.\n$/);
});

Deno.test("any path of the binary stays one string in code and JSON, and servers are merged", async () => {
  const binary = '/a "b"/$&\\c/claudetto';
  const files = (...pairs) => () => Promise.resolve(pairs.map(([path, text]) => ({ path, text })));
  const server = (name) => [".mcp.json", `{"mcpServers":{"${name}":{"command":"{{BINARY}}"}}}`];
  const slices = [
    { name: "a", pluginFiles: files(["hooks/mod.js", 'export default "{{BINARY}}";'], server("a")) },
    { name: "b", optIn: true, pluginFiles: files(server("b"), ["evals/one/case.yaml", "prompt: hi\n"]) },
  ];
  const texts = Object.fromEntries(
    (await pluginItems({ slices, binary, resident: true })).map((one) => [one.path, one.text]),
  );
  assert.equal((await import(`data:text/javascript,${encodeURIComponent(texts["hooks/mod.js"])}`)).default, binary);
  assert.deepEqual(JSON.parse(texts[".mcp.json"]).mcpServers, {
    hooks: { command: binary, args: ["serve"] },
    a: { command: binary },
  });
  assert.equal(texts["evals/one/case.yaml"], "prompt: hi\n");
  await assert.rejects(pluginItems({ slices: [slices[0], slices[0]], binary }), /hooks\/mod\.js a second time/);
});

Deno.test("by default only the user starts a skill", async () => {
  const skills = (await pluginItems({ slices: SLICES, binary: "claudetto" })).filter(({ path }) =>
    path.endsWith("/SKILL.md")
  );
  assert.ok(skills.some(({ path }) => path === "skills/setup/SKILL.md"));
  for (const { path, text } of skills) {
    const { name, "disable-model-invocation": manual } = readFrontMatter(text).fields;
    assert.deepEqual([path, manual], [`skills/${name}/SKILL.md`, "true"]);
  }
});

Deno.test("a plugin has the six agents only while their slice is on", async () => {
  await using ground = await playground();
  const agents = async () => {
    await setup(ground, "--plugin", "out", "--binary", "claudetto");
    return ground.world.files.list(`${ground.project}/out/agents`)?.length ?? 0;
  };
  assert.equal(await agents(), 6);
  ground.write({ "~/.claude/claudetto.jsonc": { slices: { agents: "off" } } });
  assert.equal(await agents(), 0);
});
