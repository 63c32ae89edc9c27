import { command, JSON_FLAG } from "../../../kernel/command.ts";
import { table } from "../../../kernel/table.ts";
import { oneLine } from "../../../kernel/text.ts";
import { blockedChains, cyclesOf, overlapsOf, queueOf } from "../graph.ts";
import { nextForChange } from "../next_step.ts";
import { packageNamed } from "../store/change.ts";
import { opened, packageFields, show } from "./reading.ts";

export const ready = command({
  operands: "[ID]",
  details:
    "A package is ready when it is planned, its deps are done, and it shares no path with work under way or with\n" +
    "one listed before it.",
  flags: JSON_FLAG,
  run(cli, { json }, operands): void {
    const { change } = opened(cli, operands);
    const { ready } = queueOf(change);
    show(cli, json, { change: change.id, ready: ready.map(packageFields) }, () => [
      table(ready.map(({ id, title }) => [id, oneLine(title)])) ||
      `No package is ready.\nNext: ${nextForChange(change)}`,
    ]);
  },
});

export const deps = command({
  operands: "[ID]",
  flags: JSON_FLAG,
  run(cli, { json }, operands): void {
    const { change } = opened(cli, operands);
    const { packages } = change;
    const waves = [...new Set(packages.map(({ wave }) => wave))].map((wave) => ({
      wave,
      packages: packages.filter((pack) => pack.wave === wave).map(({ id, state, deps }) => ({ id, state, deps })),
    }));
    const blocked = blockedChains(change)
      .map(({ cause, held }) => ({ package: cause.id, state: cause.state, holds: held.map(({ id }) => id) }));
    const overlaps = overlapsOf(change).map(({ first, second, path }) => ({ packages: [first.id, second.id], path }));
    const missing = packages.flatMap(({ id, deps }) =>
      deps.filter((dep) => !packageNamed(change, dep)).map((dep) => ({ package: id, dep }))
    );
    const cycles = cyclesOf(change);
    show(cli, json, { change: change.id, waves, blocked, overlaps, missing, cycles }, () => [
      ...packages.length === 0 ? [`${change.id} has no packages.`] : [],
      ...waves.flatMap(({ wave, packages }) => [
        `Wave ${wave}`,
        table(packages.map(({ id, state, deps }) => [id, state, deps.length > 0 ? `after ${deps.join(", ")}` : ""]), {
          indent: 2,
        }),
      ]),
      ...blocked.map((chain) => `Blocked: ${chain.package} is ${chain.state}, and holds up ${chain.holds.join(", ")}`),
      ...overlaps.map(({ packages, path }) => `Overlap: ${packages.join(" and ")} both own ${path}`),
      ...missing.map((lack) => `Missing: ${lack.package} depends on ${lack.dep}, which is no package`),
      ...cycles.map((cycle) => `Cycle: ${cycle.join(" → ")}`),
    ]);
  },
});
