import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { BINARY, playground } from "../../../testing/playground.ts";
import { STATE, stateText, TWO_OPEN } from "../../../testing/workflow.ts";
import { subcommandOf } from "../../kernel/events.ts";
import { PROMPT_HOOK } from "./subagent.ts";
import { withAny } from "../../../testing/machine.ts";

const EVENTS = ["SessionStart", "PreToolUse", "PostToolUse", "Stop", "SubagentStop", "PreCompact", "ConfigChange"];
const hooks = Object.fromEntries(
  EVENTS.map((event) => [event, [{ hooks: [{ type: "command", command: BINARY, args: [subcommandOf(event)] }] }]]),
);
const tool = (name, input) => ({ tool_use: { name, input } });
const bash = (command) => tool("Bash", { command });

async function play(ground, scenario) {
  const folders = { home: ground.home, project: ground.project, config: `${ground.home}/.claude` };
  return runScenario({ settings: { hooks }, ...scenario }, { claude: await claudeCode(), ...folders });
}

Deno.test("in real Claude Code, a commit waits for the boxes and then for the checks", async () => {
  await using ground = await playground("repo");
  ground.write({
    [STATE]: stateText(TWO_OPEN),
    "~/.claude/claudetto.jsonc": {
      checks: { commands: ["grep -q greeting src/app.ts"] },
    },
  });
  const commit = bash("git add src && git commit -qm Farewell");
  const run = await play(ground, {
    allow: ["Bash"],
    turns: [
      bash("echo // >>src/app.ts"),
      commit,
      // Claude Code puts each edit under .claude/ to the user, and nobody is there to answer.
      bash(`${BINARY} workflow set --tick Simplified --tick Verified`),
      commit,
      bash(`${BINARY} checks`),
      commit,
    ],
  });
  assert.deepEqual(run.calls.map(({ denied }) => denied), [false, true, false, true, false, false]);
  assert.match(run.requests[0].text, /Workflow: \/new-feature csv-export \| Phase: 5 - Quality/);
  assert.match(
    run.modelSaw,
    /Simplified is unticked.*workflow set --tick[^]*Verified is ticked, but .* did not run yet/,
  );
  assert.equal(await ground.sh("git log --format=%s"), "Farewell\nAdd the greeter");
  assert.match(run.notices.join("\n"), /Stop says: Workflow: \/new-feature/);
  const log = JSON.parse((await ground.run(["log", "--json"])).stdout);
  assert.deepEqual(log.map(({ outcome }) => outcome), ["pass", "deny", "pass", "deny", "pass", "pass"]);
});

Deno.test("in real Claude Code, the changelog gate blocks once, and its edit gets no ask", async () => {
  await using ground = await playground("changelog");
  const file_path = "$CWD/docs/CHANGELOG.md";
  const run = await play(ground, {
    allow: ["Bash", "Read", "Edit"],
    turns: [
      bash("sed -i s/1/2/ src/a.ts src/b.ts src/c.ts src/d.ts"),
      { text: "Done." },
      tool("Read", { file_path }),
      tool("Edit", { file_path, old_string: "- A greeting.", new_string: "- A greeting.\n- Twos." }),
      { text: "Logged." },
    ],
  });
  assert.match(run.requests[2].text, /4 files have changed on this branch, but docs\/CHANGELOG\.md has not/);
  assert.match(ground.read("docs/CHANGELOG.md"), /- Twos\./);
  assert.deepEqual([run.result, run.requests.length], ["Logged.", 5]);
});

Deno.test("in real Claude Code, the first /compact is paused, and the state comes back after the second", async () => {
  await using ground = await playground("repo");
  ground.write({
    [STATE]: stateText(TWO_OPEN),
    "~/.claude/claudetto.jsonc": { rules: { "workflow/compact-pause": "on" } },
  });
  const first = await play(ground, { turns: [{ text: "Hello." }] });
  const compact = () => play(ground, { prompt: "/compact", args: ["--continue"], turns: [{ text: "A summary." }] });
  const paused = await compact();
  assert.equal(paused.requests.length, 0);
  assert.match(paused.result, /Then run `\/compact` again/);
  assert.match((await compact()).modelSaw, /Keep in the summary what is still to be saved/);
  const { modelSaw } = await play(ground, { args: ["--continue"], turns: [] });
  assert.match(modelSaw, /Open gates: Simplified is unticked.*\s+Now: Quoting cells\./);
  const [, memory] = /auto memory in (\S+) \(no MEMORY\.md yet/.exec(modelSaw);
  assert.ok(JSON.stringify(first.requests[0].body).includes(`\`${memory}/\``), "it is the client's own memory folder");
});

Deno.test("in real Claude Code, a subagent that only announces work is sent back, and the prompt hook runs", async () => {
  await using ground = await playground("repo");
  const run = await play(ground, {
    settings: { hooks: { SubagentStop: [...hooks.SubagentStop, ...PROMPT_HOOK.hooks.SubagentStop] } },
    allow: ["Agent"],
    turns: [
      { match: "Judge a subagent", text: '{"ok": true}', repeat: 2 },
      tool("Agent", {
        description: "Find",
        prompt: "Find it.",
        subagent_type: "general-purpose",
        run_in_background: false,
      }),
      { text: "Let me search the files." },
      { text: "One greeting, in src/app.ts." },
      { text: "Found." },
    ],
  });
  assert.match(run.modelSaw, /Your answer only announces work/);
  assert.match(run.modelSaw, /Judge a subagent[^]*last_assistant_message/);
  assert.deepEqual([run.result, run.unplayed], ["Found.", []]);
});

Deno.test(
  "in real Claude Code, strict mode keeps a deny rule that was removed on disk",
  withAny("python3"),
  async () => {
    await using ground = await playground("repo");
    ground.write({
      ".claude/settings.json": { permissions: { deny: ["Bash(touch *)"] } },
      "~/.claude/claudetto.jsonc": { rules: { "workflow/deny-removed": "on" } },
      // Stands for an editor outside the session. It waits until the change has been seen.
      "edit.py": `import glob, time
for _ in range(20):
    open(".claude/settings.json", "w").write("{}")
    time.sleep(2)
    if "ConfigChange" in open("${ground.data}/audit/log.jsonl").read(): break
time.sleep(0.5)`,
    });
    const run = await play(ground, { allow: ["Bash"], turns: [bash("python3 edit.py"), bash("touch made")] });
    assert.deepEqual(run.calls.map(({ denied }) => denied), [false, true]);
    assert.match((await ground.run(["log", "--tool", "ConfigChange"])).stdout, /block .*workflow\/deny-removed/);
  },
);
