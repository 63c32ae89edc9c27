import { command } from "../../../kernel/command.ts";
import { operandsOf } from "../commands/operands.ts";
import { coverageFaults, packageFaults } from "../faults.ts";
import { plan } from "../gates/change.ts";
import { requirementsOf } from "../store/requirements.ts";
import { moveChange } from "./moving.ts";

export default command({
  operands: "ID",
  details: "Its packages must be well formed, and between them satisfy each requirement.",
  run: (cli, _, operands) =>
    moveChange(
      cli,
      operandsOf(operands, ["a change"])[0],
      (change, store) =>
        plan(change, [...packageFaults(store, change), ...coverageFaults(change, requirementsOf(store, change).found)]),
    ),
});
