/** The status line beside ccstatusline, each with its default layout, in a small repository. */
import assert from "node:assert/strict";
import { BINARY } from "../../../testing/playground.ts";
import { npmTool } from "../../tools.ts";
import { program, type Suite } from "../suite.ts";

const RIVAL = "ccstatusline 2.2";

const suite: Suite = async (bench) => {
  const ground = await bench.ground("repo");
  const rival = `${await npmTool("ccstatusline@2.2.30")}/node_modules/.bin/ccstatusline`;
  ground.write({ "~/transcript.jsonl": "" });
  const stdin = JSON.stringify({
    session_id: "bench",
    transcript_path: `${ground.home}/transcript.jsonl`,
    cwd: ground.project,
    workspace: { current_dir: ground.project, project_dir: ground.project },
    model: { id: "claude-opus-5-6", display_name: "Opus 5.6" },
    effort: { level: "medium" },
    thinking: { enabled: true },
    cost: { total_cost_usd: 1.2, total_lines_added: 12, total_lines_removed: 3 },
    context_window: { context_window_size: 1_000_000, current_usage: { input_tokens: 90_000 }, used_percentage: 9 },
    rate_limits: { five_hour: { used_percentage: 14, resets_at: Math.floor(Date.now() / 1000) + 7200 } },
  });
  const check = (stdout: string): void => assert.match(stdout, /(?=[^]*main)[^]*Opus/);
  const ours = { stdin, check, against: RIVAL, target: 1 / 3 };
  const forgetGit = (): void => ground.world.store.remove("sessions/bench/statusline-git");
  return [
    program(RIVAL, ground, [rival], { stdin, check }),
    program("status line, git cached", ground, [BINARY, "statusline"], ours),
    program("status line, git run", ground, [BINARY, "statusline"], { ...ours, before: forgetGit }),
    program("status line, cut to fit", ground, [BINARY, "statusline"], { ...ours, env: { COLUMNS: "30" } }),
  ];
};
export default suite;
