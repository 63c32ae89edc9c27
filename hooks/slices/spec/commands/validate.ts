import { command, JSON_FLAG } from "../../../kernel/command.ts";
import { count, oneLine } from "../../../kernel/text.ts";
import { coverageFaults, documentFaults, packageFaults, requirementFaults, statusFaults } from "../faults.ts";
import { historyFaults } from "../history.ts";
import { changeNamed, mainStore } from "../moves/moving.ts";
import { markersOf } from "../store/change.ts";
import { requirementsOf } from "../store/requirements.ts";
import { LOG } from "../store/store.ts";
import { copyStatuses, exclusively } from "../store/writer.ts";
import { opened, show } from "./reading.ts";

export default command({
  operands: "[ID]",
  details: "It exits 1 when it finds a fault.",
  flags: { fix: { doc: "First set each file's `status` to what the log says" }, ...JSON_FLAG },
  async run(cli, { fix, json }, operands): Promise<number> {
    if (fix) {
      const store = mainStore(cli);
      await exclusively(store, () => copyStatuses(store, changeNamed(store, operands[0])));
    }
    const { store, change } = opened(cli, operands);
    const requirements = requirementsOf(store, change);
    const planned = change.packages.length > 0;
    const faults = [
      ...documentFaults(store, change),
      ...requirementFaults(store, change, requirements),
      ...markersOf(store, change),
      ...planned ? [...packageFaults(store, change), ...coverageFaults(change, requirements.found)] : [],
      ...statusFaults(change),
      ...historyFaults(`${change.dir}/${LOG}`, change.log()),
    ];
    show(cli, json, { change: change.id, faults }, () => [
      ...faults.map((fault) => oneLine(fault, 500)),
      `${change.id} has ${faults.length > 0 ? count(faults.length, "fault") : "no faults"}.`,
    ]);
    return Number(faults.length > 0);
  },
});
