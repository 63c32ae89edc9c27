import assert from "node:assert/strict";
import { TESTED_CLIENT } from "../../hooks/kernel/client.ts";
import { installInPlace, jsonIn, setup, USER_SETTINGS } from "../../testing/install.ts";
import { BINARY, playground } from "../../testing/playground.ts";

const CONFIG = "~/.claude/claudetto.jsonc";
/** Naming the client's version keeps doctor from starting whichever `claude` is on PATH. */
const client = (version = TESTED_CLIENT) => ({ AI_AGENT: `claude-code_${version.replaceAll(".", "-")}_agent` });

async function doctor(ground, env = {}) {
  const { code, stdout } = await ground.run(["doctor", "--json"], { env: { ...client(), ...env } });
  const { hooks, remarks } = JSON.parse(stdout);
  const said = (level) =>
    remarks.filter((one) => one.level === level).map(({ text, fix }) => `${text} ${fix}`).join("\n");
  return { code, hooks, fails: said("fail"), warns: said("warn"), notes: said("note") };
}

function guardOnly(command, subcommand = "pre-tool-use") {
  const hook = { type: "command", command, args: [subcommand], onFailure: "block" };
  return { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [hook] }] } };
}

Deno.test("every hook of a sound install answers, doctor leaves no trace, and a moved binary is one fault", async () => {
  await using ground = await playground("repo");
  await setup(ground, "--apply");
  const files = () => ground.sh("find ~ . -type f | sort");
  const before = await files();
  const sound = await doctor(ground);
  assert.deepEqual([sound.code, sound.fails, sound.warns], [0, "", ""]);
  assert.equal(sound.hooks.length, Object.values(jsonIn(ground).hooks).flat().length);
  assert.ok(sound.hooks.some(({ answer, ms }) => answer === "deny for `rm -rf /`" && ms > 0));
  assert.equal(await files(), before);

  await ground.sh(`rm ${ground.data}/bin/claudetto`);
  const moved = await ground.run(["doctor"], { env: client() });
  assert.equal(moved.code, 1);
  assert.match(
    moved.stdout,
    /✗ SessionStart, .* more in .*claudetto: not found\.\n {2}Fix: Run `claudetto setup --apply`/,
  );
  await setup(ground, "--apply");
  assert.equal(ground.world.files.stat(`${ground.data}/bin/claudetto`).kind, "file");
});

Deno.test("each fault exits 1 and comes with its fix", async () => {
  const sound = guardOnly(BINARY);
  for (
    const [files, fault] of [
      [{ [USER_SETTINGS]: {} }, /No hook of claudetto is installed\. Run `claudetto setup --apply`/],
      [{ [USER_SETTINGS]: guardOnly(BINARY, "pre-tool-uze") }, /`pre-tool-uze`, and should be `pre-tool-use`/],
      [{ [USER_SETTINGS]: "{\n// why\n}" }, /settings\.json, line 2/],
      [
        { ".claude/settings.local.json": { disableAllHooks: true } },
        /settings\.local\.json sets disableAllHooks.*Remove/,
      ],
      [{ "~/.claude/remote-settings.json": { allowManagedHooksOnly: true } }, /policy sets allowManagedHooksOnly/],
      [{ [CONFIG]: '{\n"slices": 3 }' }, /claudetto\.jsonc, line 2.*Correct the file/],
      [{ "~/.claude/claudetto": "a file" }, /Cannot write to .*CLAUDETTO_DATA/],
    ]
  ) {
    await using ground = await playground();
    ground.write({ [USER_SETTINGS]: sound, ...files });
    const { code, fails } = await doctor(ground);
    assert.equal(code, 1);
    assert.match(fails, fault);
  }
});

Deno.test("a program that only looks like claudetto is caught, and a project's is started only on trust", async () => {
  await using ground = await playground();
  ground.write({
    "tools/claudetto": "#!/bin/sh\ntouch ~/ran\n",
    ".claude/settings.json": guardOnly("${CLAUDE_PROJECT_DIR}/tools/claudetto"),
  });
  await ground.sh("chmod +x tools/claudetto");
  assert.match((await doctor(ground)).warns, /Did not start PreToolUse: .*not trusted/);
  assert.equal(ground.world.files.stat(`${ground.home}/ran`), null);
  await setup(ground, "--trust");
  assert.match((await doctor(ground)).fails, /it let `rm -rf \/` through/);
});

Deno.test("what is off, untrusted, missing or newer is listed, and is no fault", async () => {
  await using ground = await playground();
  ground.write({
    [USER_SETTINGS]: { hooks: { PreToolUse: [{ hooks: [{ type: "command", command: `"${BINARY}" pre-tool-use` }] }] } },
    [CONFIG]: { slices: { lab: "on" }, rules: { "files/delete": "off" }, statusline: { hide: ["gti"] } },
    ".claude/claudetto.jsonc": { slices: { floor: "off" } },
  });
  const { code, warns, notes } = await doctor(ground, { ...client("9.0.0"), PATH: "" });
  assert.equal(code, 0);
  for (
    const told of [
      /not applied: slices\.floor/,
      /lab needs claude.*npm install/,
      /no segment "gti"/,
      /lacks "onFailure"/,
    ]
  ) {
    assert.match(warns, told);
  }
  for (const told of [/Features that are off: .*trim/, /Rules that are off: .*files\/delete/, /9\.0\.0 is newer/]) {
    assert.match(notes, told);
  }
});

Deno.test("resident hooks are tried through their server, and its two hazards are known", async () => {
  await using ground = await playground();
  await installInPlace(ground, "--resident");
  const sound = await doctor(ground);
  assert.equal(sound.code, 0);
  assert.ok(sound.hooks.some(({ type, answer }) => type === "mcp_tool" && answer.startsWith("deny")));
  assert.match(sound.notes, /--strict-mcp-config/);

  ground.write({
    "~/.zshrc": "alias c='claude --strict-mcp-config'\n",
    ".mcp.json": { mcpServers: { "plugin:claudetto-resident:hooks": { command: "other" } } },
    ".claude/settings.json": { enabledPlugins: { "claudetto-resident@skills-dir": false } },
  });
  const { fails, warns } = await doctor(ground);
  assert.match(warns, /\.zshrc passes --strict-mcp-config/);
  assert.match(fails, /\.mcp\.json has a server named plugin:claudetto-resident:hooks/);
  assert.match(fails, /no plugin that is on starts the resident server/);
});
