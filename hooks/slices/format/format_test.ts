import assert from "node:assert/strict";
import { dirname } from "pathe";
import { condaTool, npmTool } from "../../../scripts/tools.ts";
import { playground } from "../../../testing/playground.ts";
import { withAny } from "../../../testing/machine.ts";

const UGLY = "const   a =  { b : 'c' }\n";
const PRETTY = 'const a = { b: "c" };\n';

async function trusted(files, ...npmPackages) {
  const ground = await playground("repo");
  ground.write(files);
  if (npmPackages.length > 0) await ground.sh(`ln -s '${await npmTool(...npmPackages)}/node_modules' node_modules`);
  await ground.run(["setup", "--trust"]);
  return ground;
}

/** Writes a file as the Write tool would, and gives its text after the hook, with the answer. */
async function edit(ground, name, text, env) {
  ground.write({ [name]: text });
  const fields = { tool_name: "Write", tool_input: { file_path: `${ground.project}/${name}` } };
  const answered = await ground.hook("PostToolUse", fields, { env });
  assert.deepEqual([answered.code, answered.decision, answered.stderr], [0, undefined, ""]);
  return { ...answered, text: ground.read(name) };
}

/** A stand-in for prettier that runs a script on `$file`. */
async function standIn(script, files = {}) {
  const ground = await trusted({
    ".prettierrc": "{}",
    "node_modules/.bin/prettier": `#!/bin/sh\nfor file; do :; done\n${script}\n`,
    ...files,
  });
  await ground.sh("chmod +x node_modules/.bin/prettier");
  return ground;
}

Deno.test("real prettier follows the project's settings and ignore file", async () => {
  const files = { ".prettierrc": { semi: false }, ".prettierignore": "src/generated\n", "pkg/.prettierrc": "{}" };
  await using ground = await trusted(files, "prettier@3.10.3");
  const odd = "src/-a [b] $(touch x) ü.ts";
  const formatted = await edit(ground, odd, UGLY);
  assert.equal(formatted.text, 'const a = { b: "c" }\n');
  assert.equal(formatted.context, `prettier reformatted \`${odd}\`. Read it again before you edit it.`);
  assert.equal((await edit(ground, "pkg/a.ts", UGLY)).text, PRETTY);
  assert.equal((await edit(ground, "notes.md", "* one\n")).text, "- one\n");
  for (
    const [name, text] of [["src/generated/a.ts", UGLY], ["src/broken.ts", "const  = ;\n"], ["pkg/fine.ts", PRETTY]]
  ) {
    const same = await edit(ground, name, text);
    assert.deepEqual([same.text, same.answer], [text, null]);
  }
});

Deno.test(
  "real ruff fixes and formats, keeps unused imports and follows the nearest pyproject.toml",
  withAny("micromamba"),
  async () => {
    const settings =
      '[tool.ruff]\nextend-exclude = ["made"]\n[tool.ruff.lint]\nselect = ["F"]\nunfixable = ["F632"]\n' +
      '[tool.ruff.format]\nquote-style = "single"\n';
    await using ground = await trusted({
      "api/pyproject.toml": settings,
      "old/pyproject.toml": "[project]\n# no ruff\n",
    });
    const env = { PATH: `${await condaTool("ruff=0.16.9")}/bin:${ground.env.PATH}` };
    const ugly = 'import os\nx=f"a"\ny=x is "b"\nprint( unknown )\n';
    assert.equal(
      (await edit(ground, "api/src/a.py", ugly, env)).text,
      "import os\n\nx = 'a'\ny = x is 'b'\nprint(unknown)\n",
    );
    for (const name of ["api/made/a.py", "old/a.py", "top.py"]) {
      assert.equal((await edit(ground, name, ugly, env)).text, ugly, name);
    }
    assert.equal((await edit(ground, "api/b.py", "def  (:\n", env)).text, "def  (:\n");
    assert.equal(await ground.sh("find . -name .ruff_cache"), "");
  },
);

Deno.test("real deno fmt follows deno.json", async () => {
  await using ground = await trusted({ "deno.jsonc": { fmt: { singleQuote: true, exclude: ["made"] } } });
  const env = { PATH: `${dirname(Deno.execPath())}:${ground.env.PATH}` };
  assert.equal((await edit(ground, "src/a.ts", UGLY, env)).text, "const a = { b: 'c' };\n");
  assert.equal((await edit(ground, "made/a.ts", UGLY, env)).text, UGLY);
});

Deno.test("real Biome follows biome.json, and is not used where it only lints", async () => {
  const settings = { files: { includes: ["**", "!made"] }, javascript: { formatter: { semicolons: "asNeeded" } } };
  await using ground = await trusted({ "biome.json": settings }, "@biomejs/biome@2.6.12");
  assert.equal((await edit(ground, "src/a.ts", UGLY)).text, 'const a = { b: "c" }\n');
  assert.equal((await edit(ground, "made/a.ts", UGLY)).text, UGLY);
  ground.write({ "biome.json": { formatter: { enabled: false } }, "deno.json": {} });
  assert.match((await edit(ground, "src/a.ts", UGLY, { PATH: dirname(Deno.execPath()) })).context, /^deno reformatted/);
});

Deno.test("a formatter that fails, empties the file or hangs leaves it whole", async () => {
  const config = { ".claude/claudetto.jsonc": { format: { timeoutSeconds: 0.5 } } };
  for (
    const script of [
      'echo half >"$file"; exit 2',
      'rm "$file"; exit 1',
      ': >"$file"',
      'echo half >"$file"; exec sleep 30',
    ]
  ) {
    await using ground = await standIn(script, script.includes("sleep") ? config : {});
    const { context, notice } = await edit(ground, "src/a.ts", `\ufeff${UGLY}`);
    assert.deepEqual([Deno.readFileSync(`${ground.project}/src/a.ts`), context], [
      new TextEncoder().encode(`\ufeff${UGLY}`),
      undefined,
    ]);
    assert.equal(/stopped prettier after 0\.5 s/.test(notice), script.includes("sleep"));
  }
});

Deno.test("secrets, lock files, packages and files outside the project are left alone", async () => {
  await using ground = await standIn('echo formatted >"$file"', {
    ".claude/claudetto.jsonc": { format: { skip: ["vendor/**"] } },
  });
  await ground.sh(
    "git init -q clone; mkdir ../outside; ln -s ../outside out; git worktree add -q ../linked; cp .prettierrc ../linked",
  );
  const skipped = [
    ...["secrets/a.json", "node_modules/x/a.js", ".env.json", "src/Credentials.json", "reset-password.ts"],
    ...["package-lock.json", "vendor/a.ts", "out/a.ts", "../outside/b.ts", "clone/a.ts", "a.txt"],
  ];
  for (const name of skipped) assert.equal((await edit(ground, name, UGLY)).text, UGLY, name);
  for (const name of ["src/clock.json", "../linked/a.ts"]) {
    assert.equal((await edit(ground, name, UGLY)).text, "formatted\n", name);
  }
});

Deno.test("a formatter on PATH runs only where the project has set it up, and a missing one is passed over", async () => {
  await using ground = await standIn('echo formatted >"$file"');
  await ground.sh("mv node_modules/.bin ~/bin; rm .prettierrc");
  const env = { PATH: `${ground.home}/bin` };
  assert.equal((await edit(ground, "a.ts", UGLY, env)).text, UGLY);
  ground.write({ "package.json": { devDependencies: { prettier: "^3" } } });
  assert.equal((await edit(ground, "a.ts", UGLY, { PATH: "" })).answer, null);
  assert.equal((await edit(ground, "a.ts", UGLY, env)).text, "formatted\n");
});
