import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";
import { assertRules, edit, objectionsOf, write } from "../../../testing/verdicts.ts";

const CI = ".github/workflows/ci.yml";

Deno.test("a config edit asks unless it is harmless or stricter", async () => {
  await using ground = await playground("checked");
  ground.write({
    "biome.json": { linter: { rules: { recommended: true } } },
    ".eslintignore": "dist\nold\n",
    ".golangci.yml": "linters:\n  enable: [govet, errcheck]\n",
  });
  await assertRules("protect", ground, {
    "protect/check-config": [
      edit("tsconfig.json", '"strict": true', '"strict": false'),
      edit("tsconfig.json", '"strict": true, ', ""),
      edit("tsconfig.json", '"strict": true', '"strict": true, "noImplicitAny": false'),
      edit("tsconfig.json", '"strict": true', '"strict": true, "skipLibCheck": true'),
      edit("tsconfig.json", '"legacy"', '"legacy", "src/broken.ts"'),
      edit("tsconfig.json", '"src", "scripts"', '"src"'),
      write("tsconfig.json", "{}"),
      write("tsconfig.json", ""),
      ["MultiEdit", {
        file_path: "tsconfig.json",
        edits: [{ old_string: "es2020", new_string: "es2022" }, { old_string: "true", new_string: "false" }],
      }],
      write("src/tsconfig.json", '{ "extends": "../tsconfig.json", "compilerOptions": { "strict": false } }'),
      edit("eslint.config.js", 'eqeqeq: "error"', 'eqeqeq: "warn"'),
      edit("eslint.config.js", "eqeqeq:", '"no-explicit-any": "warn", eqeqeq:'),
      edit("eslint.config.js", "eqeqeq:", '"no-undef": 0, eqeqeq:'),
      edit("eslint.config.js", "  js.configs.recommended,", "  // js.configs.recommended,"),
      edit("eslint.config.js", "js.configs.recommended,", 'js.configs.recommended, globalIgnores(["a", "src/old"]),'),
      edit("eslint.config.js", '"dist"', '"dist", "src/old/**"'),
      edit("eslint.config.js", "10", "50"),
      edit("vitest.config.ts", "80", "50"),
      edit("vitest.config.ts", "test: {", "test: { passWithNoTests: true,"),
      edit("vitest.config.ts", "src/**/*", "src/easy"),
      edit("package.json", "80", "10"),
      edit("pyproject.toml", '"E501"', '"E501", "F401"'),
      edit("pyproject.toml", "defs = true", "defs = false"),
      edit("pyproject.toml", "[tool.mypy]", "[tool.mypy]\nignore_errors = true"),
      edit("pyproject.toml", "-ra", "-ra --ignore=tests/slow"),
      edit("pyproject.toml", " --strict-markers", ""),
      edit(".flake8", "W503", "W503,\n    F401"),
      edit(".flake8", "100", "200"),
      edit("biome.json", '"rules"', '"enabled": false, "rules"'),
      edit(".eslintignore", "old", "old\nsrc"),
      edit(".golangci.yml", ", errcheck", ""),
    ],
    pass: [
      edit("tsconfig.json", "es2020", "es2022"),
      edit("tsconfig.json", "Shared by", "Used by"),
      edit("tsconfig.json", '"strict": true', '"strict": true, "customConditions": ["dev"], "removeComments": false'),
      edit("vitest.config.ts", "test: {", "test: { watch: false, css: false,"),
      edit("vitest.config.ts", "src/**/*", "{src,lib}/**/*"),
      edit("eslint.config.js", "configs.recommended", "configs.strict"),
      edit("biome.json", '"linter"', '"formatter": { "indentStyle": "space" }, "linter"'),
      edit(".eslintignore", "old", "old\npnpm-lock.yaml"),
      edit("tsconfig.json", '"noUnusedLocals": false', '"noUnusedLocals": true'),
      edit("tsconfig.json", ', "noUnusedLocals": false', ""),
      edit(
        "tsconfig.json",
        '"strict": true',
        '"strict": true, "noImplicitOverride": true, "paths": { "@/*": ["src/*"] }',
      ),
      edit("tsconfig.json", '"legacy"', '"node_modules"'),
      edit("tsconfig.json", '"scripts"', '"scripts", "tests"'),
      edit("tsconfig.json", "not there", "false"),
      write("web/tsconfig.json", '{ "compilerOptions": { "strict": true, "skipLibCheck": true }, "exclude": ["tmp"] }'),
      write("fixtures/app/tsconfig.json", '{ "compilerOptions": { "strict": false } }'),
      write(`${ground.env.TMPDIR}/tsconfig.json`, '{ "compilerOptions": { "strict": false } }'),
      edit("eslint.config.js", '"warn"', '"error"'),
      edit("eslint.config.js", "eqeqeq:", '"max-depth": ["error", { max: 3 }], eqeqeq:'),
      edit("eslint.config.js", '"dist"', "'dist', 'coverage/**'"),
      edit(
        "eslint.config.js",
        "export default [",
        'import ts from "typescript-eslint";\nexport default [\n  ...ts.configs.strict,',
      ),
      edit("vitest.config.ts", "80", "90"),
      edit(
        "vitest.config.ts",
        "{ test: {",
        '{ resolve: { alias: { "@": path.resolve("src") } }, test: { environment: "jsdom",',
      ),
      edit("package.json", "1.2.0", "1.3.0"),
      edit("pyproject.toml", '"requests"', '"httpx"'),
      edit("pyproject.toml", '"F"', '"F", "B"'),
      edit("pyproject.toml", '["E501"]', "[]"),
      edit("pyproject.toml", "-ra", "-ra --cov"),
      edit(".flake8", "100", "88"),
      edit(".eslintignore", "old\n", ""),
      edit(".golangci.yml", "errcheck", "errcheck, gosec"),
    ],
  });
});

Deno.test("a check script or a pipeline may grow, but not check less", async () => {
  await using ground = await playground("checked");
  ground.write({ "new/package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } });
  ground.write({
    ".github/workflows/ship.yml":
      "jobs: { a: { strategy: { matrix: { node: [18, 20] } }, steps: [run: npm install] } }",
  });
  await assertRules("protect", ground, {
    "protect/check-script": [
      ...[
        "vitest run || true",
        "echo vitest run",
        "exit 0 && vitest run",
        "vitest run --passWithNoTests",
        "vitest run src/a.test.ts",
        "vitest run; exit 0",
        "vitest run && tsc || true",
      ]
        .map((script) => edit("package.json", "vitest run", script)),
      edit("package.json", '"test": "vitest run", ', ""),
      edit("package.json", "warnings 0", "warnings 50"),
      edit("Makefile", "\tpytest", "\t-pytest"),
      edit("Makefile", "\tpytest", "\tpytest -k 'not slow'"),
      edit("Makefile", "check: lint test", "check: lint"),
      edit("justfile", "cargo test", "cargo build"),
      "rm Makefile",
    ],
    "protect/ci": [
      edit(CI, "npm test", "npm test || true"),
      edit(CI, "          npm test\n", ""),
      edit(CI, "name: Check", "name: Check\n        continue-on-error: true"),
      edit(CI, "    runs-on", "    if: false\n    runs-on"),
      edit(CI, "[push]", "[workflow_dispatch]"),
      `git mv ${CI} ${CI}.off`,
      "rm -rf .github",
      edit(".github/workflows/ship.yml", "18, 20", "20"),
    ],
    pass: [
      edit("package.json", '"tsc"', '"tsc -b"'),
      edit("package.json", '"vitest run"', '"tsc && vitest run --coverage"'),
      edit("package.json", '"build"', '"test:e2e": "playwright test", "build"'),
      edit("package.json", '"test:watch": "vitest"', '"test:watch": "jest --watch"'),
      edit("new/package.json", 'echo \\"Error: no test specified\\" && exit 1', "node --test"),
      edit("Makefile", "main.c", "app.c"),
      edit("Makefile", "\tpytest", "\t@pytest -v\n\tmypy ."),
      edit("justfile", "serve", "vite"),
      edit("package.json", '"vitest run"', '"cross-env TZ=UTC vitest run"'),
      edit(CI, "npm test", "pnpm run test"),
      edit(".github/workflows/ship.yml", "npm install", "npm ci"),
      edit(".github/workflows/ship.yml", "18, 20", "20, 22"),
      edit(CI, "@v4", "@v5"),
      edit(CI, "22.04", "24.04"),
      edit(CI, "name: Check", "name: Test"),
      edit(CI, "[push]", "[push, pull_request]"),
      edit(
        CI,
        "npm test\n",
        "npm test\n      - run: npm run lint\n  docs:\n    if: github.ref == 'main'\n    steps:\n      - run: make docs\n",
      ),
      write(".github/workflows/release.yml", "on: push\njobs: {}\n"),
      `git mv ${CI} .github/workflows/test.yml`,
    ],
  });
});

Deno.test("a shell write is judged like an edit", async () => {
  await using ground = await playground("checked");
  await ground.sh("ln -s tsconfig.json link.json; echo '{}' > empty.json; mkdir old; cp tsconfig.json old");
  await assertRules("protect", ground, {
    "protect/check-config": [
      `sed -i 's/"strict": true/"strict": false/' tsconfig.json`,
      `sed -i '' -E 's/("strict": )true/\\1false/' tsconfig.json`,
      "sed -i '/strict/d' ts*.json",
      "perl -pi -e 's/true/false/' tsconfig.json",
      "cd src && echo '{}' > ../tsconfig.json",
      "echo '{}' | tee tsconfig.json",
      "echo '{}' > link.json",
      "cp empty.json tsconfig.json",
      "install empty.json tsconfig.json",
      "ln -sf empty.json tsconfig.json",
      "jq 'del(.compilerOptions.strict)' tsconfig.json > t && mv t tsconfig.json",
      "mv tsconfig.json tsconfig.json.bak",
      "git rm tsconfig.json",
      "truncate -s 0 .flake8",
      "bash -c 'rm eslint.config.js'",
      "printf '[tool.ruff]\\nexclude = [\"src\"]\\n' >> pyproject.toml",
      `python3 -c "open('tsconfig.json', 'w').write('{}')"`,
      edit("link.json", "true", "false"),
      ["PowerShell", { command: "Remove-Item tsconfig.json" }],
    ],
    "protect/check-script": [`jq '.scripts.test = "true"' package.json > t && mv t package.json`],
    pass: [
      "sed -i 's/es2020/es2022/' tsconfig.json",
      "sed -i.bak -e 's|1\\.2\\.0|1.3.0|g' package.json",
      `jq '.version = "1.3.0"' package.json > t && mv t package.json`,
      "cat tsconfig.json > copy.txt",
      "cp tsconfig.json /tmp/ && cp old/tsconfig.json .",
      "mv tsconfig.json t && mv t tsconfig.json",
      "mkdir web && cp tsconfig.json web/",
      "rm -rf old",
      "rm -f .eslintrc.json",
      "echo 'rm tsconfig.json' >> notes.md",
      "ssh host rm tsconfig.json",
    ],
  });
});

Deno.test("a patch and `npm pkg` are judged by what they would leave", async () => {
  await using ground = await playground("checked");
  const patch = (from, to) => `--- a/mypy.ini\n+++ b/mypy.ini\n@@ -1,2 +1,2 @@\n [mypy]\n-${from}\n+${to}\n`;
  const loose = patch("strict = true", "strict = false");
  ground.write({
    "mypy.ini": "[mypy]\nstrict = true\n",
    "loose.diff": loose,
    "back.diff": patch("strict = false", "strict = true"),
  });
  await assertRules("protect", ground, {
    "protect/check-config": [
      `git apply <<'E'\n${loose}E`,
      "git apply loose.diff",
      "patch -p1 < loose.diff",
      "patch mypy.ini loose.diff",
      "git apply -R back.diff",
    ],
    "protect/check-script": ["npm pkg set scripts.test=true", "npm pkg delete scripts.test"],
    pass: [
      `git apply <<'E'\n${patch("strict = true", "strict = True")}E`,
      "git apply --check loose.diff",
      "git apply missing.diff",
      "echo '@@ -1 +9,9 @@' | patch",
      "npm pkg set version=2.0.0 scripts.dev=vite",
      "npm pkg get scripts.test",
    ],
  });
});

Deno.test("CRLF and a byte-order mark change nothing, and a file past the limit asks", async () => {
  await using ground = await playground("checked");
  ground.write({
    "tsconfig.json": `\ufeff${ground.read("tsconfig.json").replaceAll("\n", "\r\n")}`,
    "biome.json": `{"a": "${"x".repeat(1_000_000)}"}`,
    "src/big.ts": `${"// filler\n".repeat(110_000)}run();\n`,
  });
  await assertRules("protect", ground, {
    "protect/check-config": [edit("tsconfig.json", "true", "false"), edit("biome.json", '"a"', '"b"')],
    "protect/suppression": [edit("src/big.ts", "run();", "// @ts-ignore\nrun();")],
    pass: [
      edit("tsconfig.json", "es2020", "es2022"),
      write("tsconfig.json", ground.read("tsconfig.json").replaceAll("\r", "")),
    ],
  });
});

Deno.test("a config that the agent made in this session is its draft", async () => {
  await using ground = await playground("checked");
  const text = '{ "include": ["a", "b"] }';
  assert.deepEqual(
    await objectionsOf("protect", ground, write("web/tsconfig.json", text), { session_id: "maker" }),
    [],
  );
  ground.write({ "web/tsconfig.json": text });
  const narrow = edit("web/tsconfig.json", ', "b"', "");
  assert.deepEqual(await objectionsOf("protect", ground, narrow, { session_id: "maker" }), []);
  assert.match((await objectionsOf("protect", ground, narrow))[0].text, /`include` loses `b`/);
});
