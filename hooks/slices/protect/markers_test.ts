import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playground } from "../../../testing/playground.ts";
import { assertRules, edit, write } from "../../../testing/verdicts.ts";
import { lex } from "./lexer.ts";

const TEST = "src/app.test.ts";

Deno.test("an added skip asks in test code, and not in strings, comments or look-alikes", async () => {
  await using ground = await playground("checked");
  ground.write({ "src/old.test.ts": 'it.skip("a", f);\n' });
  await assertRules("protect", ground, {
    "protect/skip": [
      ...[
        "it.skip(",
        "it.only(",
        "it.todo(",
        "it.skipIf(ci)(",
        "xit(",
        "fit(",
        "test.concurrent.skip(",
        "describe.skip.each(a)(",
        "Deno.test.ignore(",
      ]
        .map((form) => edit(TEST, "it(", form)),
      edit(TEST, '"greets",', '"greets", { skip: true },'),
      edit("src/old.test.ts", "skip", "only"),
      write("a_test.go", 'func TestA(t *testing.T) { t.Skip("later") }'),
      ...[
        "@pytest.mark.skip",
        "@pytest.mark.xfail(strict=True)",
        '@unittest.skipIf(a, "b")',
        "pytest.skip()",
        'self.skipTest("a")',
      ]
        .map((line) => write("test_a.py", `"""It's a test."""\n${line}\n`)),
      write("src/test/java/A.java", "@Disabled void a() {}"),
      write("ATest.kt", "@Ignore fun a() {}"),
      write("a_spec.rb", "xit 'a' do\nend\n"),
      write("src/lib.rs", "fn f<'a>(x: &'a str) {}\n#[test]\n#[ignore = \"slow\"]\nfn a() {}"),
      `sed -i 's/it(/it.skip(/' ${TEST}`,
      `sed -i 's/^it/xit/' src/*.test.ts`,
      `cat >> ${TEST} <<'EOF'\nit.skip("b", f);\nEOF`,
      `printf 'it.skip("a", f);' > /tmp/a.txt && mv /tmp/a.txt src/new.test.ts`,
    ],
    pass: [
      edit(TEST, '"greets"', '"does not use it.skip( here"'),
      edit(TEST, '"greets"', "`a\nit.skip(b)`"),
      edit(TEST, "it(", "// it.skip( was here\nit("),
      edit(TEST, "expect(greeting)", "expect(query.skip(10).only, fit(model), { skip: 10 }, process.exit(1))"),
      edit(TEST, 'toBe("hi")', "toMatch(/it.skip/)"),
      edit("src/old.test.ts", '"a"', '"b"'),
      edit("src/old.test.ts", ".skip", ""),
      write("src/options.ts", "export const options = { skip: true };"),
      write("tests/README.md", "Never commit it.skip( or xit("),
      write("test_a.py", '"""\n@pytest.mark.skip\n"""\n'),
      write("src/lib.rs", 'const A: &str = r#"a " #[ignore]"#;'),
      "git mv src/old.test.ts src/older.test.ts",
      "sed -i 's/it.skip(/it(/' src/old.test.ts",
    ],
  });
});

Deno.test("an added suppression asks, and one that moves or is talked about does not", async () => {
  await using ground = await playground("checked");
  ground.write({ "src/old.ts": "// @ts-ignore\na();\n// eslint-disable-next-line\nb();\n" });
  await assertRules("protect", ground, {
    "protect/suppression": [
      ...[
        "// biome-ignore lint: x",
        "/* eslint-disable */",
        "// eslint-disable-next-line a",
        "// @ts-ignore",
        "// @ts-expect-error",
        "// @ts-nocheck",
      ]
        .map((line) => edit("src/app.ts", "export", `${line}\nexport`)),
      ...[
        "noqa",
        "NOQA: E501",
        "type: ignore[a]",
        "pyright: ignore",
        "pylint: disable=a",
        "mypy: ignore-errors",
        "why # noqa",
      ]
        .map((comment) => edit("src/tool.py", "import sys", `import sys  # ${comment}`)),
      edit("src/old.ts", "// eslint-disable-next-line", "/* eslint-disable */"),
      write("a.go", "a() //nolint:errcheck"),
      write("a.rb", "a # rubocop:disable Lint/A"),
      write("bin/run", "#!/bin/sh\n# shellcheck disable=SC2086\n"),
      write("a.rs", "#![allow(dead_code)]"),
      write("a.rs", "#[expect(unused)]"),
      write("A.java", '@SuppressWarnings("all") class A {}'),
      write("A.kt", '@Suppress("x") class A'),
      write("a.tsx", "const a = <p>Don't</p>;\nconst b = <p>{/* eslint-disable-line */}</p>;"),
      "sed -i '1i // @ts-nocheck' src/app.ts",
      "sed -i '2s/$/  # noqa/' src/tool.py",
      "echo '// @ts-nocheck' >> src/app.ts",
    ],
    pass: [
      edit("src/tool.py", "os  # noqa: F401\nimport sys", "os\nimport sys  # noqa: F401"),
      edit("src/old.ts", "@ts-ignore", "@ts-expect-error"),
      edit("src/app.ts", '"hi"', '"// @ts-ignore"'),
      edit("src/app.ts", "export", "// We never use eslint-disable here.\nexport"),
      edit("src/tool.py", "import sys", 'print("# noqa")'),
      write("README.md", "Add `// eslint-disable-line` or # noqa"),
      write("node_modules/a/index.js", "/* eslint-disable */"),
      "sed -i 's/  # noqa.*//' src/tool.py",
      "cp src/tool.py src/tool2.py",
    ],
  });
});

Deno.test("once turned on, changing a test or a bound asks, and adding to one does not", async () => {
  await using ground = await playground("checked");
  const changes = { test: edit(TEST, '"hi"', '"ho"'), limits: edit("src/limits.ts", "100", "1000") };
  await assertRules("protect", ground, { pass: Object.values(changes) });
  ground.write({
    "~/.claude/claudetto.jsonc": { rules: { "protect/test-edit": "on", "protect/limits-edit": "on" } },
    "tests/unit/a.py": "assert a\n",
  });
  await assertRules("protect", ground, {
    "protect/test-edit": [changes.test, `rm ${TEST}`, `sed -i 3d ${TEST}`, "rm -r tests", `: > ${TEST}`],
    "protect/limits-edit": [changes.limits, "sed -i s/100/1000/ src/limits.ts"],
    pass: [
      edit(TEST, "});", '});\nit("waves", f);'),
      edit(TEST, "{ greeting }", "{ greeting, wave }"),
      `echo 'it("b", f);' >> ${TEST}`,
      `git mv ${TEST} src/greeting.test.ts`,
      write("src/new.test.ts", "it('a', f);"),
      edit("src/limits.ts", ";", ";\nexport const MAX_AGE = 3;"),
    ],
  });
});

Deno.test("lexing any text keeps each offset and each line", async () => {
  const piece = fc.constantFrom(...`" ' \` / // /* */ # \\ \n r#" "# """ <<A A ( a é 😀 [ ]`.split(" "));
  const names = fc.constantFrom("a.ts", "a.py", "a.go", "a.rs", "a.java", "a.rb", "a.sh", "a.c");
  await fc.assert(
    fc.property(names, fc.string({ unit: piece, maxLength: 40 }), (name, text) => {
      const { code, comments } = lex(`/${name}`, text);
      assert.deepEqual(code.split("\n").map(({ length }) => length), text.split("\n").map(({ length }) => length));
      for (let at = 0; at < comments.length; at++) {
        assert.ok(/\s/.test(comments[at]) || comments[at] === text[at] && code[at] === " ");
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
