import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";
import { assertRules, objectionsOf } from "../../../testing/verdicts.ts";

const ON = { "~/.claude/claudetto.jsonc": { slices: { "print-only": "on" } } };

Deno.test("the Read that is named gives the lines that the command prints", async () => {
  await using ground = await playground();
  ground.write({ ...ON, "src/a b.txt": Array.from({ length: 100 }, (_, at) => `${at + 1}\n`).join("") });
  const commands = [
    "cat F",
    "sed -n 1,90p F",
    "sed -n '20,+5p' F",
    "sed -n '95,$p' F",
    "sed -ne 7p F",
    "sed -n 90,200p F",
    "head F",
    "head -3 F",
    "head -n 200 F",
    "tail -n 5 F",
    "tail -n +98 F",
    "tail --lines=2 F 2>/dev/null",
    "cat F | head -n40 | tail -5",
  ];
  for (const command of commands.map((command) => `cd src && ${command.replace("F", "'a b.txt'")}`)) {
    const printed = (await ground.sh(command)).split("\n");
    const range = printed.length === 100 ? "" : `, offset: ${printed[0]}, limit: ${printed.length}`;
    const [{ kind, text }] = await objectionsOf("print-only", ground, command);
    assert.deepEqual([kind, text.split("Use ")[1]], [
      "deny",
      `Read(file_path: "${ground.project}/src/a b.txt"${range}).`,
    ], command);
  }
});

Deno.test("a command that does more, or that Read could not replace, passes", async () => {
  await using ground = await playground();
  ground.write({ "a.ts": "a\n", "b.ts": "b\n", "a.bin": "\0", "big.log": "line\n".repeat(1_000_000) });
  await assertRules("print-only", ground, { pass: ["cat a.ts"] });
  ground.write(ON);
  await assertRules("print-only", ground, {
    "print-only/use-read": ["cat a.ts b.ts", "cat -n a.ts; head b.ts"],
    pass: [
      "cat a.ts | grep x",
      "cat a.ts && make",
      "cat a.ts > c.ts",
      "cat <<EOF\na\nEOF",
      "x=$(cat a.ts)",
      "tail -f a.ts",
      "head -c 5 a.ts",
      "head -n -1 a.ts",
      "cat -A a.ts",
      "sed s/a/b/ a.ts",
      "sed -n /a/p a.ts",
      "sed -i -n 1p a.ts",
      "sudo cat a.ts",
      "cat *.ts",
      "cat missing",
      "cat a.bin",
      "cd .",
    ],
  });
  assert.match((await objectionsOf("print-only", ground, "tail big.log"))[0].text, /the file has 4\.8 MiB/);
});
