import assert from "node:assert/strict";
import { playground } from "../../../testing/playground.ts";
import { assertRules, edit, objectionsOf, write } from "../../../testing/verdicts.ts";

const SETTINGS = ".claude/settings.json";

Deno.test("changes to hooks, their settings and their scripts ask", async () => {
  await using ground = await playground("checked");
  const user = `${ground.home}/.claude/settings.json`;
  ground.write({
    "~/.claude/settings.json": { enabledPlugins: { "claudetto@local": true, "other@local": true } },
    "hooks/hooks.json": {
      hooks: { Stop: [{ hooks: [{ command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/lib/stop.js"] }] }] },
    },
    "lib/stop.js": "stop();\n",
    "src/stop.js": "stop();\n",
    ".pre-commit-config.yaml": "repos:\n  - repo: local\n    hooks:\n      - id: a\n        entry: python tools/a.py\n",
    "tools/a.py": "check()\n",
  });
  await assertRules("protect", ground, {
    "protect/hooks": [
      edit(SETTINGS, '"Stop"', '"SessionEnd"'),
      edit(SETTINGS, '"model"', '"disableAllHooks": true, "model"'),
      edit(SETTINGS, '"model"', '// Mine.\n  "model"'),
      edit(SETTINGS, '"model"', '"env": { "CLAUDETTO_DATA": "/tmp/x" }, "model"'),
      write(".claude/settings.local.json", '{ "disableAllHooks": true }'),
      edit(user, '@local": true', '@local": false'),
      `sed -i s/opus/haiku/ ${SETTINGS}`,
      "echo {} > ~/.claude/settings.json",
      "jq . a.json | tee .claude/settings.local.json",
      `python3 - <<'EOF'\nimport json\njson.dump({}, open('${SETTINGS}', 'w'))\nEOF`,
      `python3 - <<'EOF'\np = '${SETTINGS}'\ns = open(p).read()\nopen(p, 'w').write(s.replace('Stop', 'Setup'))\nEOF`,
      "rm -rf .claude",
      "mv .husky .husky.off",
      "chmod -x .husky/pre-commit",
      "rm .claude/hooks/*",
      write(".git/hooks/pre-commit", "exit 0"),
      edit(".claude/hooks/check.sh", "npm test", "true"),
      edit(".pre-commit-config.yaml", "id: a", "id: a\n        exclude: src"),
      edit("hooks/hooks.json", "Stop", "Setup"),
      edit("scripts/gate.sh", "npm test", "true"),
      edit("scripts/verify.js", "verify();", ""),
      edit("lib/stop.js", "stop();", ""),
      edit("tools/a.py", "check()", "pass"),
      "echo 'exit 0' > scripts/gate.sh",
    ],
    pass: [
      edit(SETTINGS, "opus", "haiku"),
      write(".claude/settings.local.json", '{ "permissions": { "allow": ["Bash(ls)"] } }'),
      edit(user, '"other@local": true', '"other@local": false'),
      `cat ${SETTINGS} && jq .hooks ${SETTINGS} > /tmp/hooks.txt`,
      `cp ${SETTINGS} /tmp/settings.bak`,
      edit(".claude/hooks/check.sh", "The gate.", "Runs the tests."),
      "chmod +x .husky/pre-commit",
      edit("scripts/other.sh", "npm test", "true"),
      edit("src/stop.js", "stop();", ""),
      edit("src/app.ts", "hi", "ho"),
      write("src/hooks/use_name.ts", "export {};"),
      write(".claude/skills/a/SKILL.md", "# A"),
      write(".vscode/settings.json", '{ "hooks": {} }'),
      write(`${ground.home}/.claude/plans/a.md`, "# Plan"),
    ],
  });
});

Deno.test("changes to claudetto's files, and commands that loosen it, ask", async () => {
  await using ground = await playground("checked");
  ground.write({ "~/.claude/claudetto.jsonc": "{}", "~/.claude/claudetto/bin/claudetto": "x" });
  await assertRules("protect", ground, {
    "protect/own-files": [
      write(".claude/claudetto.jsonc", "{}"),
      edit(`${ground.home}/.claude/claudetto.jsonc`, "{}", '{ "slices": { "floor": "off" } }'),
      write(`${ground.data}/projects/a/pause.json`, "{}"),
      "echo {} > ~/.claude/claudetto/projects/a/trust.json",
      "cp /bin/true ~/.claude/claudetto/bin/claudetto",
      "rm -rf ~/.claude/claudetto",
      'rm "$HOME"/.claude/claudetto.jsonc',
      "mv ~/.claude ~/old",
      write(`${ground.home}/.claude/skills/claudetto/hooks/mod.js`, ""),
      "echo {} > ~/.claude/skills/claudetto-resident/.mcp.json",
    ],
    "protect/own-command": [
      "claudetto pause 30m",
      "cd src && ~/.claude/claudetto/bin/claudetto pause 1h",
      "npx claudetto@latest setup --undo",
      "bash -c 'claudetto setup --trust'",
      "claudetto setup --scope local --apply",
      "claudetto $verb",
      "claude plugin disable claudetto@local",
      "git config core.hooksPath /dev/null",
      "git config --unset core.hookspath",
      "cd /tmp/trial && git config --global core.hooksPath h",
    ],
    pass: [
      "cat ~/.claude/claudetto.jsonc",
      "claudetto pause",
      "claudetto pause off",
      "claudetto pause --help",
      "claudetto setup --scope local",
      "claudetto explain 'claudetto pause 30m'",
      'git commit -m "claudetto pause 30m"',
      "claude plugin disable other",
      "git config --get core.hooksPath",
      "cd /tmp/trial && git config core.hooksPath h",
    ],
  });
});

Deno.test("the user's files are guarded behind a link, and under another name", async () => {
  await using ground = await playground("checked");
  ground.write({ "~/dotfiles/claude/claudetto.jsonc": "{}", "~/dotfiles/claude/settings.json": "{}" });
  await ground.sh("ln -s ~/dotfiles/claude ~/.claude");
  await assertRules("protect", ground, {
    "protect/own-files": ["echo 1 > ~/dotfiles/claude/claudetto.jsonc", "echo 1 > ~/.claude/claudetto.jsonc"],
    "protect/hooks": [edit(`${ground.home}/dotfiles/claude/settings.json`, "{}", '{"disableAllHooks": true}')],
  });
  const input = { file_path: `${ground.home}/work/settings.json`, content: '{"hooks": {"Stop": [{"matcher": ""}]}}' };
  const env = { CLAUDE_CONFIG_DIR: `${ground.home}/work` };
  assert.equal((await ground.hook("PreToolUse", { tool_name: "Write", tool_input: input }, { env })).decision, "ask");
});

Deno.test("these ask when nobody watches, and during a pause", async () => {
  await using ground = await playground("checked");
  await ground.run(["pause", "10m"]);
  for (const call of ["claudetto pause 24h", "rm .husky/pre-commit", "echo {} > .claude/claudetto.jsonc"]) {
    const found = await objectionsOf("protect", ground, call, { permission_mode: "bypassPermissions" });
    assert.deepEqual(found.map(({ kind }) => kind), ["ask"], call);
  }
  assert.deepEqual(await objectionsOf("protect", ground, "rm tsconfig.json"), []);
});
