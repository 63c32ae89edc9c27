/** ETA in real Claude Code, against the mock API. */
import assert from "node:assert/strict";
import { createSandbox, runScenario } from "../../../lab/sandbox/run.ts";
import { folderEnv, writeFiles } from "../../../lab/sandbox/folders.ts";
import { hostWith } from "../../adapters/host.ts";
import { realSource } from "../../adapters/world.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { madeTurns, times } from "../../../testing/eta.ts";
import { BINARY } from "../../../testing/playground.ts";
import { subcommandOf } from "../../kernel/events.ts";
import { worldOver } from "../../kernel/world.ts";
import { runProcess } from "../../adapters/process.ts";
import { addTurns, historyIn } from "./history.ts";
import { eta } from "./slice.ts";

Deno.test("real Claude Code is timed, corrected and answered", async (t) => {
  await using sandbox = await createSandbox();
  const { home, project } = sandbox;
  const { store, files } = worldOver(realSource(hostWith(folderEnv(sandbox))));
  const folder = `projects/${await files.projectId(project)}`;
  const plugin = `${home}/plugin`;
  const hooks = eta.handlers!.map((
    { event },
  ) => [event, [{ hooks: [{ type: "command", command: BINARY, args: [subcommandOf(event)] }] }]]);
  await writeFiles(plugin, {
    ".claude-plugin/plugin.json": '{ "name": "claudetto" }',
    "hooks/hooks.json": JSON.stringify({ hooks: Object.fromEntries(hooks) }),
    ...Object.fromEntries((await eta.pluginFiles!()).map(({ path, text }) => [path, text])),
  });
  const options = { claude: await claudeCode(), ...sandbox };
  const recorded = () => historyIn(store, folder).turns.filter(({ session }) => session !== "past");
  addTurns(store, folder, madeTurns(times(10, () => ({}))));

  await t.step("a turn with a subagent, a repair loop and a wild claim", async () => {
    const failing = { tool_use: { name: "Bash", input: { command: "ls missing" } }, repeat: 5 };
    const run = await runScenario({
      prompt: "Fix the crash in the greeting",
      plugin_dirs: [plugin],
      allow: ["Write", "Agent", "Bash(ls *)"],
      turns: [
        { match: "List the greetings", text: "There is none." },
        { tool_use: { name: "Write", input: { file_path: "$CWD/greeting.txt", content: "hi\n" } }, delay_ms: 1000 },
        {
          tool_use: {
            name: "Agent",
            input: {
              description: "Look",
              prompt: "List the greetings",
              subagent_type: "general-purpose",
              run_in_background: false,
            },
          },
        },
        failing,
        { text: "The rest will take me about 3 hours." },
        { text: "Correction: about 2 minutes." },
      ],
    }, options);
    assert.equal(run.result, "Correction: about 2 minutes.");
    for (
      const said of [
        /bugfix 60s \(60s–60s\)/,
        /⏱ Estimated: 1m \d+s–1m \d+s \(based on 10 bugfix turns\)/,
        /come back 3 times/,
        /came back 5 times/,
        /turns here take 1m–1m/,
      ]
    ) {
      assert.ok(said.test(run.modelSaw), String(said));
    }
    const [main, subagent, ...others] = recorded();
    assert.deepEqual([main.stop_reason, main.tool_calls, main.files_created, main.bash_failures, others], [
      "stop",
      7,
      1,
      5,
      [],
    ]);
    assert.deepEqual([subagent.stop_reason, subagent.agent_type], ["subagent_stop", "general-purpose"]);
    assert.ok(main.seconds >= 1 && main.model?.startsWith("claude-"));
  });

  await t.step("its transcript gives the same turn, so an import adds nothing", async () => {
    const launch = {
      program: BINARY,
      args: ["eta", "import", "--json"],
      cwd: project,
      env: folderEnv(sandbox),
      stdin: "",
      timeoutMs: 60_000,
    };
    const [{ imported, already_known }] = JSON.parse((await runProcess(launch)).stdout).projects;
    assert.deepEqual([imported, already_known], [0, 1]);
  });

  await t.step("/eta shows a report without a model request", async () => {
    const run = await runScenario({ prompt: "/eta stats", plugin_dirs: [plugin], turns: [] }, options);
    assert.match(run.result, /11 finished work items/);
    assert.deepEqual([run.requests.length, recorded().length], [0, 2]);
  });
});
