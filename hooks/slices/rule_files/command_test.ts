import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";

const rule = (head) => `---\n${head}\n---\nUse tabs.\n`;

Deno.test("sound rules pass, with the files that load them", async () => {
  await using ground = await playground("repo");
  ground.write({
    ".claude/rules/always.md": "Be brief.\n",
    ".claude/rules/web/code.md": `\ufeff${
      rule('# scope\npaths: ["src/**/*.{ts,tsx}", "*.json"]').replaceAll("\n", "\r\n")
    }`,
    "src/new.tsx": "",
    "dist/ignored.json": "",
  });
  await ground.sh("ln -s .. .claude/rules/web/loop");
  const { code, stdout } = await ground.run(["rule-files"], { cwd: `${ground.project}/src` });
  assert.equal(
    stdout.replaceAll(`${ground.project}/`, ""),
    `ok   .claude/rules/always.md: always loads
ok   .claude/rules/web/code.md: loads with 3 files
     src/**/*.{ts,tsx}: src/new.tsx and src/app.ts
     *.json: package.json
2 rules, 0 with faults.
`,
  );
  assert.equal(code, 0);
});

Deno.test("each fault is named, and exits 1", async () => {
  await using ground = await playground("repo");
  const cases = {
    "bomb.md": [rule(`paths: "${"{a,b}".repeat(150)}"`), /expands to more than 1000 patterns/],
    "cursor.mdc": ["Use tabs.", /only files that end in `.md`/],
    "dead.md": [rule('paths: ["src/**", "lib/**"]'), /^`lib\/\*\*` matches no file$/],
    "dot.md": [rule('paths: "./src/**"'), /write it as `dir\/name`/],
    "empty.md": ["", /it has no text/],
    "globs.md": [rule('globs: "*.ts"'), /ignores `globs`/],
    "late.md": [`\n${rule('paths: "*.ts"')}`, /must start on line 1/],
    "map.md": [rule("paths:\n  - {a,b}"), /not text/],
    "none.md": [rule("paths:"), /`paths` is empty/],
    "open.md": ["---\npaths: src\nUse tabs.\n", /line 1: the front matter has no closing/],
    "unquoted.md": [rule("paths:\n  - **/*.ts"), /the front matter is not YAML.*Put each pattern in quotes/],
  };
  for (const [name, [text]] of Object.entries(cases)) ground.write({ [`.claude/rules/${name}`]: text });
  const { code, stdout } = await ground.run(["rule-files", "--json"]);
  const { rules } = JSON.parse(stdout);
  assert.deepEqual(rules.map(({ file }) => file), Object.keys(cases).map((name) => `.claude/rules/${name}`));
  Object.values(cases).forEach(([, fault], i) => assert.match(rules[i].faults.join("\n"), fault));
  assert.equal(code, 1);
});

Deno.test("a glob, the user's rules and a nested folder's are tested where they apply", async () => {
  await using ground = await playground("repo");
  const failure = async (args, cwd) => {
    const { code, stderr } = await ground.run(["rule-files", ...args], { cwd });
    assert.equal(code, 1);
    return stderr;
  };
  assert.match(await failure([]), /\.claude\/rules: there is no such file or folder/);
  assert.match(await failure([], ground.home), /is not in a git repository/);
  assert.equal((await ground.run(["rule-files", "--glob", "*.py"])).code, 1);
  assert.match((await ground.run(["rule-files", "--glob", "*.ts"])).stdout, /\*\.ts: src\/app.ts\n/);
  ground.write({
    "~/.claude/rules/ts.md": rule('paths: "/src/app.ts"'),
    "src/.claude/rules/ts.md": rule('paths: "/app.ts"'),
  });
  assert.match((await ground.run(["rule-files", "--user", "src/.claude/rules"])).stdout, /2 rules, 0 with faults/);
});
