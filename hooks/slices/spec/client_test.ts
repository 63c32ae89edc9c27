import assert from "node:assert/strict";
import { runScenario } from "../../../lab/sandbox/run.ts";
import { claudeCode } from "../../../scripts/tools.ts";
import { BINARY, playground } from "../../../testing/playground.ts";
import { planned, spec, states } from "../../../testing/spec.ts";

const bash = (command) => ({ tool_use: { name: "Bash", input: { command } } });
const agent = (name, prompt, more) => ({
  tool_use: {
    name: "Agent",
    input: { subagent_type: `claudetto:${name}`, description: "Work", prompt, run_in_background: false, ...more },
  },
});

async function withPlugin(ground, scenario) {
  const plugin = `${ground.root}/plugin`;
  assert.equal((await ground.run(["setup", "--plugin", plugin, "--binary", BINARY])).code, 0);
  const folders = { home: ground.home, project: ground.project, config: `${ground.home}/.claude` };
  return await runScenario({ plugin_dirs: [plugin], args: ["--permission-mode", "acceptEdits"], ...scenario }, {
    claude: await claudeCode(),
    ...folders,
  });
}

Deno.test("in real Claude Code, the skill runs, and its implementer starts the package and works in a worktree", async () => {
  await using ground = await playground("repo");
  await planned(ground, "greet", { P1: { verify: "grep -q hello src/P1.ts" }, P2: { wave: 2, deps: ["P1"] } });
  const [first, second] = [await spec(ground, "brief P1"), await spec(ground, "brief P2")];
  const run = await withPlugin(ground, {
    prompt: "/claudetto:implement greet",
    allow: ["Bash(claudetto spec *)", "Bash(git *)"],
    turns: [
      bash("claudetto spec validate greet"),
      agent("implementer", second, { isolation: "worktree" }),
      agent("implementer", first, { isolation: "worktree" }),
      bash(`git switch -c ${/^branch: (.*)/m.exec(first)[1]} ${/^base: (.*)/m.exec(first)[1]}`),
      bash("echo hello > src/P1.ts"),
      bash("git add -A && git commit -qm Greet"),
      { text: "Committed." },
      bash("claudetto spec verify greet/P1 --in .claude/worktrees/*"),
      { text: "Verified." },
    ],
  });

  assert.match(run.requests[0].text, /Implement this change: greet\n/);
  assert.doesNotMatch(
    JSON.stringify(run.requests[0].body),
    /Close an accepted change/,
    "a skill is listed to the model",
  );
  assert.match(run.modelSaw, /greet has no faults[^]*it waits for P1 \(planned\)[^]*greet\/P1 is now doing/);
  assert.match(run.modelSaw, /worktreePath: \S+\.claude\/worktrees\//);
  assert.deepEqual(await states(ground, "greet"), { greet: "implementing", P1: "verified", P2: "planned" });
  await spec(ground, "review P1 approve");
  await spec(ground, "merge P1 spec/greet/P1-1");
  assert.equal(ground.read("src/P1.ts"), "hello\n");
});

Deno.test("in real Claude Code, each agent gets its model and tools, and the planner stays in the store", async () => {
  await using ground = await playground("repo");
  const names = ["investigator", "researcher", "reviewer", "implementer", "debugger", "planner"];
  const write = (file) => ({ tool_use: { name: "Write", input: { file_path: `$CWD/${file}`, content: "A plan.\n" } } });
  const run = await withPlugin(ground, {
    turns: names.flatMap((name) => [
      agent(name, `Task of the ${name}.`),
      ...name === "planner" ? [write("src/plan.ts"), write(".claudetto/spec/plan.md")] : [],
      { text: "Done." },
    ]),
  });
  const rows = names.map((name) => {
    const { body, tools } = run.requests.find(({ text, system }) =>
      text.includes(`Task of the ${name}.`) && system.includes("400 words")
    );
    return `${body.model} ${body.output_config?.effort} ${tools.sort().join()}`;
  });
  // The client leaves Glob and Grep out where there is Bash.
  assert.deepEqual(rows, [
    "claude-haiku-5-5 medium Bash,Read",
    "claude-sonnet-5-5 medium Glob,Grep,Read,WebFetch,WebSearch",
    "claude-opus-5-5 high Bash,Read",
    "claude-sonnet-5-5 medium Bash,Edit,Read,Write",
    "claude-sonnet-5-5 high Bash,Edit,Read,Write",
    "claude-opus-5-5 high Edit,Glob,Grep,Read,Write",
  ]);
  assert.equal(await ground.sh("git status --porcelain -uall"), "?? .claudetto/spec/plan.md");
});
