import { command, JSON_FLAG } from "../../../kernel/command.ts";
import { usageSample } from "../../statusline/api.ts";
import { runsAt } from "../runs.ts";

export default command({
  details: "Prints a number. At 0, a second line says when that changes.",
  flags: JSON_FLAG,
  run({ world, terminal }, { json }): void {
    const cap = world.env.get("CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS");
    const answer = runsAt(world.clock.now(), usageSample(world.store), cap);
    if (json) return terminal.json(answer);
    terminal.print(String(answer.runs));
    if (answer.runs === 0) terminal.print(`${answer.why}, until ${answer.until ?? "it resets or is raised"}.`);
  },
});
