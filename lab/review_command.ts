import { type Cli, command, JSON_FLAG } from "../hooks/kernel/command.ts";
import { caseText } from "./case.ts";
import { CHOICE_FLAGS, chooseCases } from "./hook/choice.ts";
import { type CaseResult, withSnapshot } from "./replay.ts";
import { failureText } from "./report.ts";

export default command({
  operands: "[FILTER…]",
  details: "Shows each case whose answer has changed. In a terminal it asks whether to accept the new one.\n" +
    "A rejected case stays as it is. Exits 1 while any case still fails.",
  flags: { accept: { doc: "Accept every change shown, without asking" }, ...CHOICE_FLAGS, ...JSON_FLAG },
  async run(cli, flags, filters): Promise<number> {
    const { terminal } = cli;
    const accepted: string[] = [];
    const failing: string[] = [];
    const { files, play } = await chooseCases(cli, flags, filters);
    for (const file of files) {
      const result = await play(file);
      if (result.passed) continue;
      if (!flags.json) terminal.print(`${failureText(result, terminal.colors)}\n`);
      // A missing fact makes the new answer meaningless, and a case inside the binary has no file.
      const acceptable = file.path && !result.error && result.steps.every(({ faults }) => faults.length === 0);
      const wanted = acceptable &&
        (flags.accept || (terminal.interactive && !flags.json && terminal.confirm("Accept?")));
      if (wanted) accept(cli, result);
      (wanted ? accepted : failing).push(file.id);
    }
    if (flags.json) terminal.json({ accepted, failing });
    else if (accepted.length + failing.length === 0) terminal.print("No snapshot has changed.");
    else terminal.print(`${accepted.length} accepted, ${failing.length} left failing`);
    return failing.length > 0 ? 1 : 0;
  },
});

function accept({ world }: Cli, { file, labCase, steps }: CaseResult): void {
  const changed = { ...labCase!, steps: steps.map(({ step, snapshot }) => withSnapshot(step, snapshot)) };
  world.files.write(file.path!, caseText(changed));
}
