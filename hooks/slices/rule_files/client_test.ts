import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { playground } from "../../../testing/playground.ts";
import { reviewRule } from "./review.ts";

const FILE = "packages/web app/src/[id]/Page.test.tsx";
const PATTERNS = [
  ...["**/*.tsx", "*.tsx", "/*.tsx", "*.ts", "**/*.{ts,tsx}", "**/*.{ts, tsx}", "**/*.TSX", "**", "**/*"],
  ...["src/**", "src/**/*", "src/", "packages/*/src/**", "./packages/**", "packages\\web app", "docs/**, packages/**"],
  ...[
    "**/[id]/*",
    "**/\\[id\\]/*",
    "{packages,lib}/**/*.{js,tsx}",
    "**/*.{js,{ts,tsx}}",
    "**/*.+(tsx)",
    "**/*.tsx, !*.test.tsx",
  ],
  ...["*.{tsx}", "*.ts{,x}", "*.ts{a..z}", "*.{js,tsx", "Page{.test,.spec}.tsx"],
];
const HEADS = [
  ...PATTERNS.map((pattern) => `---\npaths:\n  - ${JSON.stringify(pattern)}\n---\n`),
  "",
  '---\npaths: "*.md, *.tsx"\n---\n',
  '---\r\npaths: ["*.tsx"]\r\n---\r\n',
  '\ufeff---\npaths: ["*.tsx"]\n---\n',
  '\n---\npaths: ["*.tsx"]\n---\n',
  '---\nPaths: ["*.tsx"]\n---\n',
  '---\nglobs: ["*.tsx"]\n---\n',
  "---\npaths: []\n---\n",
];

Deno.test("real Claude Code loads each rule when the check says that it will", async () => {
  await using ground = await playground("repo");
  const rules = HEADS.map((head, i) => [`.claude/rules/${i}.md`, `${head}Rule number ${i}.\n`]);
  ground.write({ [FILE]: "export {};\n", ...Object.fromEntries(rules) });
  ground.write({ ".claude/rules/a.MD": "Another ending.\n", ".claude/rules/b.mdc": "Another ending.\n" });
  const { requests } = await runScenario({
    turns: [{ tool_use: { name: "Read", input: { file_path: `$CWD/${FILE}` } } }, { text: "Done." }],
  }, { claude: await claudeCode(), home: ground.home, project: ground.project, config: `${ground.home}/.claude` });

  const [first, last] = [requests[0], requests.at(-1)].map(({ system, text }) => system + text);
  assert.equal(last.includes("Another ending."), false);
  const seen = (i) => first.includes(`Rule number ${i}.`) ? "always" : Number(last.includes(`Rule number ${i}.`));
  const said = rules.map((
    [file],
    i,
  ) => [HEADS[i], reviewRule(ground.world.files.read(`${ground.project}/${file}`), [FILE]).loads]);
  assert.deepEqual(said, HEADS.map((head, i) => [head, seen(i)]));
  assert.deepEqual(new Set(said.map(([, loads]) => loads)), new Set([0, 1, "always"]));
});
