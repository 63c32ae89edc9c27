import assert from "node:assert/strict";
import { installInPlace, jsonIn, setup, USER_SETTINGS } from "../../../testing/install.ts";
import { BINARY, playground } from "../../../testing/playground.ts";
import { PAYLOAD_FIELDS } from "../../kernel/payload.ts";

const CONFIG = "~/.claude/claudetto.jsonc";
const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const MINE = '\ufeff{\r\n\t"env": {"GITHUB_TOKEN": "' + TOKEN + '"},\r\n\r\n' +
  '\t"statusLine": {"type": "command", "command": "mine.sh"},\r\n' +
  '\t"hooks": {\r\n\t\t"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]\r\n\t}\r\n}';
const listing = (ground) => ground.sh("find ~ . -type f -not -path './.git/*' | sort");

Deno.test("a preview writes nothing, a second apply changes nothing, and undo restores every byte", async () => {
  await using ground = await playground("repo");
  ground.write({ [USER_SETTINGS]: MINE });
  await ground.sh("chmod 600 ~/.claude/settings.json");
  const before = await listing(ground);
  const preview = await setup(ground);
  assert.match(preview.stdout, /^\+\t+"onFailure": "block"$/m);
  assert.match(preview.stdout, /Kept your own statusLine\./);
  assert.ok(!preview.stdout.includes(TOKEN));
  assert.equal(await listing(ground), before);

  const { backup, binary } = JSON.parse((await setup(ground, "--apply", "--json")).stdout);
  const written = ground.read(USER_SETTINGS);
  assert.ok(written.startsWith(MINE.slice(0, MINE.indexOf("]}]") + 2)));
  assert.equal(binary, `${ground.data}/bin/claudetto`);
  assert.equal(ground.read(backup), MINE);
  assert.equal(await ground.sh(`${binary} --version`), await ground.sh(`${BINARY} --version`));
  assert.equal(
    await ground.sh(`ls -l ${backup} ~/.claude/settings.json | cut -c1-10`),
    "-rw-------\n-rw-------",
  );
  assert.match((await setup(ground, "--apply")).stdout, /^Nothing to change/);
  assert.equal(ground.read(USER_SETTINGS), written);

  await setup(ground, "--apply", "--resident", "--with", "trim");
  assert.match((await setup(ground, "--undo")).stdout, /byte for byte/);
  assert.equal(ground.read(USER_SETTINGS), MINE);
  assert.equal(ground.world.files.stat(`${ground.home}/.claude/skills/claudetto`), null);
  assert.match((await setup(ground, "--undo")).stdout, /^Nothing to undo/);
});

Deno.test("after the user's own edits, undo removes only claudetto's entries", async () => {
  for (const again of [false, true]) {
    await using ground = await playground();
    ground.write({ [USER_SETTINGS]: { permissions: { deny: ["Read(**/.env)"] } } });
    await installInPlace(ground);
    const edited = jsonIn(ground);
    edited.permissions.deny.push("WebFetch");
    edited.statusLine.padding = 2;
    edited.hooks.Stop[0].hooks.push({ type: "command", command: "say done" });
    ground.write({ [USER_SETTINGS]: { ...edited, model: "opus" } });
    if (again) await setup(ground, "--apply");
    await setup(ground, "--undo");
    assert.deepEqual(jsonIn(ground), {
      permissions: { deny: ["Read(**/.env)", "WebFetch"] },
      hooks: { Stop: [{ hooks: [{ type: "command", command: "say done" }] }] },
      model: "opus",
    });
  }
});

Deno.test("the settings follow the config, in both directions", async () => {
  await using ground = await playground();
  ground.write({ [CONFIG]: '// Mine.\n{ "slices": { "eta": "off" } }\n' });
  await installInPlace(ground, "--with", "Trim,concise");
  assert.match(ground.read(CONFIG), /^\/\/ Mine\.\n[^]*"eta": "off",\s+"trim": "on",\s+"concise": "on"/);
  const on = jsonIn(ground);
  assert.deepEqual([on.outputStyle, on.fastMode, on.hooks.Interrupt], ["claudetto:Concise", false, undefined]);
  const has = (name) => Boolean(ground.world.files.stat(`${ground.home}/.claude/skills/claudetto/${name}`));
  assert.deepEqual([has("output-styles/concise.md"), has("skills/eta")], [true, false]);

  ground.write({ [CONFIG]: { rules: { "secrets/read": "off" } } });
  await setup(ground, "--apply");
  const off = jsonIn(ground);
  assert.deepEqual([off.outputStyle, off.fastMode, off.env], [undefined, undefined, undefined]);
  assert.deepEqual(off.hooks.Interrupt[0].hooks[0].command, BINARY);
  assert.deepEqual(off.permissions.deny.filter((rule) => rule.startsWith("Read")), []);
  assert.deepEqual([has("output-styles"), has("skills/eta")], [false, true]);
});

Deno.test("askModel adds one prompt hook beside the user's own, and switching it off or undoing takes it out", async () => {
  await using ground = await playground();
  const mine = { hooks: [{ type: "prompt", prompt: "Mine" }] };
  const prompts = () => jsonIn(ground).hooks.SubagentStop.flatMap(({ hooks }) => hooks[0].prompt?.split(" ")[0] ?? []);
  const apply = async (askModel) => {
    ground.write({ [CONFIG]: { workflow: { askModel } } });
    await installInPlace(ground);
    return prompts();
  };
  ground.write({ [USER_SETTINGS]: { hooks: { SubagentStop: [mine] } } });
  assert.deepEqual(await apply(true), ["Mine", "Judge"]);
  assert.deepEqual(await apply(true), ["Mine", "Judge"]);
  assert.deepEqual(await apply(false), ["Mine"]);
  assert.deepEqual(await apply(true), ["Mine", "Judge"]);
  ground.write({ [USER_SETTINGS]: { ...jsonIn(ground), model: "opus" } });
  await setup(ground, "--undo");
  assert.deepEqual(jsonIn(ground), { hooks: { SubagentStop: [mine] }, model: "opus" });
});

Deno.test("a project's config adds hooks to a user install, and takes nothing from it", async () => {
  await using ground = await playground("repo");
  ground.write({ [CONFIG]: { slices: { eta: "off" } } });
  await installInPlace(ground);
  ground.write({ ".claude/claudetto.jsonc": { slices: { eta: "on", concise: "on", statusline: "off" } } });
  assert.match((await ground.hook("SessionStart")).notice, /needs hooks that are not installed: .*setup --apply/);

  await setup(ground, "--apply");
  assert.doesNotMatch((await ground.hook("SessionStart", { session_id: "next" })).notice, /not installed/);
  const settings = jsonIn(ground);
  assert.deepEqual([Boolean(settings.hooks.Interrupt), Boolean(settings.statusLine), settings.outputStyle], [
    true,
    true,
    undefined,
  ]);
  const elsewhere = await ground.run(["setup"], { cwd: ground.home, env: { CLAUDE_PROJECT_DIR: undefined } });
  assert.match(elsewhere.stdout, /^Nothing to change/);
});

Deno.test("project scope holds no status line path, warns of teammates, and undoes without a trace", async () => {
  await using ground = await playground("repo");
  assert.match((await installInPlace(ground, "--scope", "project")).stdout, /every teammate's machine/);
  assert.match(
    (await setup(ground, "--apply", "--scope", "local")).stdout,
    /Git does not ignore .*settings\.local\.json/,
  );
  assert.match((await setup(ground, "--scope", "project")).stdout, /^Nothing to change/);
  const keys = (name) => Object.keys(jsonIn(ground, `.claude/${name}.json`));
  assert.deepEqual(keys("settings"), ["permissions", "enabledPlugins", "hooks"]);
  assert.deepEqual(keys("settings.local"), ["permissions", "statusLine", "enabledPlugins", "hooks"]);

  assert.match((await setup(ground, "--undo", "--scope", "project")).stdout, /Still installed .*--scope local/);
  assert.ok(ground.read("~/.claude/skills/claudetto/skills/setup/SKILL.md"));
  await setup(ground, "--undo", "--scope", "local");
  assert.equal(ground.world.files.stat(`${ground.project}/.claude`), null);
});

Deno.test("resident hooks name every field, stay resident, and go back", async () => {
  await using ground = await playground();
  await installInPlace(ground, "--resident");
  assert.match((await setup(ground, "--apply")).stdout, /^Nothing to change/);
  const { PreToolUse: [{ hooks: [guard] }], SessionStart, SessionEnd } = jsonIn(ground).hooks;
  assert.deepEqual([guard.type, guard.server, guard.onFailure], [
    "mcp_tool",
    "plugin:claudetto-resident:hooks",
    "block",
  ]);
  assert.deepEqual(Object.keys(guard.input), [...PAYLOAD_FIELDS, "args"]);
  assert.deepEqual([SessionStart[0].hooks[0].type, SessionEnd[0].hooks[0].type], ["command", "command"]);
  await setup(ground, "--apply", "--spawned");
  assert.doesNotMatch(ground.read(USER_SETTINGS), /mcp_tool/);
  assert.equal(ground.world.files.stat(`${ground.home}/.claude/skills/claudetto-resident`), null);
});

Deno.test("a file that Claude Code could not use is named with its line, and nothing is written", async () => {
  await using ground = await playground();
  for (
    const [text, fault] of [
      ['{\n  "a": 1\n  "b": 2\n}', /settings\.json, line 3: comma expected/],
      ['{\n  // why\n  "a": 1\n}', /line 2: invalid comment/],
      ['{\r\n  "a": 1,\r\n}', /line 3: .*trailing commas/],
      ["\n[]", /line 2: it is not an object/],
      ['{\n"hooks": {\n"Stop": {}}}', /line 3: hooks\.Stop is not a list/],
      [`{"a": "${"x".repeat(1_000_000)}"}`, /over 1000000 bytes/],
    ]
  ) {
    ground.write({ [USER_SETTINGS]: text });
    const before = await listing(ground);
    for (const flag of ["--apply", "--undo"]) {
      const ran = await ground.run(["setup", flag]);
      assert.deepEqual([ran.code, ground.read(USER_SETTINGS) === text], [1, true]);
      assert.match(ran.stderr, fault);
    }
    assert.equal(await listing(ground), before);
  }
});

Deno.test("a linked settings file stays a link, but a project's link is followed out only on trust", async () => {
  await using ground = await playground("repo");
  await ground.sh(`mkdir -p ~/.claude ~/dots .claude; echo '{}' | tee ~/dots/user.json > ~/dots/other.json
    ln -s ../dots/user.json ~/.claude/settings.json; ln -s ~/dots/other.json .claude/settings.json`);
  await installInPlace(ground);
  assert.ok(jsonIn(ground, "~/dots/user.json").hooks);
  await setup(ground, "--undo");
  assert.equal(await ground.sh("readlink ~/.claude/settings.json; cat ~/dots/user.json"), "../dots/user.json\n{}");

  assert.match(
    (await ground.run(["setup", "--apply", "--scope", "project"])).stderr,
    /a link leads it out of the project/,
  );
  assert.equal(ground.read("~/dots/other.json"), "{}\n");
  await setup(ground, "--trust");
  await installInPlace(ground, "--scope", "project");
  assert.ok(jsonIn(ground, "~/dots/other.json").hooks);
});

Deno.test("a command line that would do harm, or makes no sense, is refused", async () => {
  await using ground = await playground();
  ground.write({ "~/.claude/skills/claudetto/SKILL.md": "Mine.\n" });
  for (
    const [args, fault] of [
      ["--apply --undo", /--apply with --undo/],
      ["--resident --spawned", /--resident with --spawned/],
      ["--check", /without --plugin/],
      ["--scope team", /takes user, project or local/],
      ["--with trimm", /Did you mean trim\?/],
      ["--apply --binary /gone/claudetto", /every guarded call would be blocked/],
      ["--apply", /skills\/claudetto: it holds other files/],
    ]
  ) {
    const ran = await ground.run(["setup", ...args.split(" ")]);
    assert.equal(ran.code, 1);
    assert.match(ran.stderr, fault);
  }
  assert.equal(await ground.sh("find ~/.claude -type f | wc -l"), "1");
});

Deno.test("run as the npm package is, the stable copy outlives the package", async () => {
  await using ground = await playground();
  const program = `'${ground.root}/a b/bin/claudetto'`;
  const answer = await ground.sh(`cp -r ${BINARY}.bundle ~/npx; export CLAUDETTO_DATA='${ground.root}/a b'
    ${Deno.execPath()} run -A --no-config ~/npx/mod.js setup --apply > /dev/null; rm -r ~/npx
    ${program} setup --apply; ln -s ${program} ~/link; ~/link --version; ~/.claude/skills/claudetto/bin/claudetto --version`);
  assert.match(answer, /^Nothing to change.*\nclaudetto \d.*\nclaudetto \d/);
});

Deno.test(
  "in a terminal, the first install offers the opt-in features",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    await using ground = await playground();
    const screen = await ground.sh(`(until grep -qs which ~/screen; do sleep 0.1; done; printf 'sembr trim\\r') |
    script -qfec '${BINARY} setup --apply --binary ${BINARY}' ~/screen`);
    assert.match(screen, /Switches off Claude Code features that cost context/);
    assert.deepEqual(jsonIn(ground, CONFIG), { slices: { sembr: "on", trim: "on" } });
    assert.equal(jsonIn(ground).fastMode, false);
  },
);
