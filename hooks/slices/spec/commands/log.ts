import { command, JSON_FLAG } from "../../../kernel/command.ts";
import { findPackage } from "../store/change.ts";
import { sameId } from "../store/store.ts";
import { eventLine, opened, show } from "./reading.ts";

export default command({
  operands: "[ID]",
  flags: { package: { value: "PACKAGE", doc: "Only this package's events" }, ...JSON_FLAG },
  run(cli, flags, operands): void {
    const { store, change } = opened(cli, operands);
    const only = flags.package && findPackage(store, `${change.id}/${flags.package}`).pack.id;
    const events = change.log().events.filter((event) => !only || sameId(event.package ?? "", only));
    show(cli, flags.json, { change: change.id, events }, () => events.map(eventLine));
  },
});
