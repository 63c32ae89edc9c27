import { command, JSON_FLAG } from "../hooks/kernel/command.ts";
import { rulesOf } from "../hooks/kernel/slice.ts";
import { table } from "../hooks/kernel/table.ts";
import { count } from "../hooks/kernel/text.ts";
import { replayCase, type StepResult } from "./replay.ts";
import { selectCases, SELECTION_FLAGS } from "./selection.ts";

export default command({
  details: "Counts, for each rule, the steps in which it fires and those that are its near miss, and exits 1 if\n" +
    'either is 0. A near miss names the rule under "nearMiss", and the rule must really have looked at it.\n' +
    "Only cases that pass count.",
  flags: { ...SELECTION_FLAGS, ...JSON_FLAG },
  async run(cli, flags): Promise<number> {
    const { terminal } = cli;
    const steps: StepResult[] = [];
    for (const file of await selectCases(cli, flags.dir, [])) {
      const result = await replayCase(file);
      if (result.passed) steps.push(...result.steps);
    }
    const rules = (await rulesOf(cli.slices)).map(({ rule: { id } }) => ({
      id,
      fires: steps.filter(({ snapshot }) => snapshot.fires?.includes(id)).length,
      nearMisses: steps.filter(({ step, consulted }) => step.nearMiss?.includes(id) && consulted.includes(id)).length,
    }));
    const lacking = rules.filter(({ fires, nearMisses }) => fires === 0 || nearMisses === 0).map(({ id }) => id);
    if (flags.json) {
      terminal.json({ rules, lacking });
    } else {
      const cell = (n: number): string => n > 0 ? String(n) : terminal.colors.red("none");
      const rows = rules.map(({ id, fires, nearMisses }) => [id, cell(fires), cell(nearMisses)]);
      terminal.print(table([["Rule", "Fires", "Near misses"].map(terminal.colors.bold), ...rows], { right: [1, 2] }));
      terminal.print(`\n${rules.length - lacking.length} of ${count(rules.length, "rule")} covered`);
    }
    return lacking.length > 0 ? 1 : 0;
  },
});
