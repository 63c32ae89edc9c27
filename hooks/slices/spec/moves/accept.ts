import { command } from "../../../kernel/command.ts";
import { operandsOf } from "../commands/operands.ts";
import { coverageFaults } from "../faults.ts";
import { accept } from "../gates/change.ts";
import { requirementsOf } from "../store/requirements.ts";
import { moveChange, warnOf } from "./moving.ts";

export default command({
  operands: "ID",
  details: "Every package must be done or canceled.",
  run: (cli, _, operands) =>
    moveChange(cli, operandsOf(operands, ["a change"])[0], (change, store) => {
      const moves = accept(change);
      const unmet = coverageFaults(change, requirementsOf(store, change).found);
      warnOf(cli, "Archiving will put each requirement in the specs, though no merged package may meet it", unmet);
      return moves;
    }),
});
