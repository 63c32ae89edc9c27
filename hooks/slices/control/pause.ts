import { command, JSON_FLAG, UsageError } from "../../kernel/command.ts";
import { minutesLeft, pausedUntil, setPause } from "../../kernel/pause.ts";
import { code, count, oneLine } from "../../kernel/text.ts";
import { durationMs } from "./duration.ts";
import { MAX_PAUSE_HOURS } from "./limits.ts";

export default command({
  operands: "[DURATION|off]",
  details:
    `A duration is like 90s, 30m or 1h30m, up to ${MAX_PAUSE_HOURS}h. Without one, it shows whether the guards\n` +
    "are paused. The pause holds for every session in this project and its worktrees. Changes to hooks and to\n" +
    "claudetto itself still ask.",
  flags: JSON_FLAG,
  async run(cli, { json }, operands): Promise<void> {
    if (operands.length > 0) await setPause(cli, wantedMs(operands.join(" ")));
    const until = await pausedUntil(cli);
    const project = cli.project.root();
    if (json) {
      return cli.terminal.json({ project, paused: until !== null, until: until && new Date(until).toISOString() });
    }
    const state = until === null
      ? "on."
      : `paused for ${count(minutesLeft(until, cli), "minute")}. \`claudetto pause off\` ends the pause.`;
    cli.terminal.print(`The guards in ${oneLine(project)} are ${state}`);
  },
});

function wantedMs(text: string): number {
  const ms = /^(off|0)$/i.test(text.trim()) ? 0 : durationMs(text);
  if (ms === null) {
    throw new UsageError(`Cannot pause for ${code(text)}: give a duration such as 30m or 2h, or \`off\`.`);
  }
  if (ms > MAX_PAUSE_HOURS * 3_600_000) {
    throw new UsageError(
      `Cannot pause for ${
        code(text)
      }: the most is ${MAX_PAUSE_HOURS}h. For longer, set the rule to "off" in the config.`,
    );
  }
  return ms;
}
