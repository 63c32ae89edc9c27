import { WorkTree } from "../../../adapters/spec_git.ts";
import { type Cli, command, JSON_FLAG } from "../../../kernel/command.ts";
import { table } from "../../../kernel/table.ts";
import { oneLine } from "../../../kernel/text.ts";
import { Refusal } from "../gates/refusal.ts";
import { queueOf } from "../graph.ts";
import { LAST_EVENTS_SHOWN } from "../limits.ts";
import { nameOf, nextForChange, nextForPackage } from "../next_step.ts";
import { findPackage, type Target } from "../store/change.ts";
import type { SpecEvent } from "../store/log.ts";
import { names, nextRequirementId, requirementsOf, requirementText } from "../store/requirements.ts";
import { sectionText } from "../store/sections.ts";
import { sameId, Store } from "../store/store.ts";
import { operandsOf, PACKAGE } from "./operands.ts";
import { eventLine, opened, packageFields, show as print } from "./reading.ts";

function eventsOf({ change, pack }: Target): SpecEvent[] {
  return change.log().events.filter((event) => sameId(event.package ?? "", pack.id));
}

export const show = command({
  operands: "[ID [PACKAGE]]",
  flags: JSON_FLAG,
  run(cli, { json }, operands): void {
    const [id, packageId] = operandsOf(operands, [], 2).flatMap((operand) => operand.split("/"));
    const { store, change } = opened(cli, id === undefined ? [] : [id]);
    if (packageId !== undefined) return showPackage(cli, json, findPackage(store, `${change.id}/${packageId}`));
    const { found: requirements } = requirementsOf(store, change);
    const [why, scope] = ["Why", "Scope"].map((title) => sectionText(change.document, title) ?? "");
    const { size, state, dir, packages } = change;
    const [nextRequirement, next] = [nextRequirementId(store), nextForChange(change)];
    const fields = { id: change.id, size, state, dir, why, scope, requirements, nextRequirement, next };
    print(cli, json, { ...fields, packages: packages.map(packageFields) }, () => [
      `${change.id} (${size}) is ${state}, in ${dir}`,
      `\nWhy: ${why}\n\nScope: ${scope}\n`,
      `Requirements (the next free id is ${nextRequirement}):`,
      table(requirements.map(({ id, capability, name }) => [id, capability, oneLine(name)]), { indent: 2 }),
      "Packages:",
      table(packages.map(({ id, state, title }) => [id, state, oneLine(title)]), { indent: 2 }) || "  none",
      `Next: ${next}`,
    ]);
  },
});

function showPackage(cli: Cli, json: boolean | undefined, target: Target): void {
  const { pack } = target;
  if (pack.document.fault) cli.terminal.warn(oneLine(pack.document.fault, 500));
  const goal = sectionText(pack.document, "Goal") ?? "";
  const events = eventsOf(target).slice(-LAST_EVENTS_SHOWN);
  const next = nextForPackage(target);
  const keys = { deps: pack.deps, owns: pack.owns, satisfies: pack.satisfies, verify: [pack.verify] };
  print(cli, json, { change: target.change.id, ...packageFields(pack), goal, events, next }, () => [
    `${nameOf(target)} is ${pack.state}: ${oneLine(pack.title)}\n\n${goal}\n`,
    table(Object.entries(keys).map(([key, items]) => [`${key}:`, items.join(", ") || "none"])),
    "",
    ...events.map(eventLine),
    `Next: ${next}`,
  ]);
}

export const next = command({
  operands: "[ID]",
  flags: JSON_FLAG,
  run(cli, { json }, operands): Promise<void> {
    const { store, change } = opened(cli, operands);
    const [pack] = queueOf(change).ready;
    if (!pack) throw new Refusal(`name the next package of ${change.id}`, "none is ready", nextForChange(change));
    return printBrief(cli, json, store, { change, pack });
  },
});

export const brief = command({
  operands: PACKAGE,
  details:
    "Gives the package's text and requirements, the commit to start from, a new branch's name, and why the last\n" +
    "attempt failed. A worktree may lack the store, so an agent needs all this in its prompt.",
  flags: JSON_FLAG,
  run(cli, { json }, operands): Promise<void> {
    const store = new Store(cli.world, cli.cwd);
    return printBrief(cli, json, store, findPackage(store, operandsOf(operands, ["a package"])[0]));
  },
});

async function printBrief(cli: Cli, json: boolean | undefined, store: Store, target: Target): Promise<void> {
  const { change, pack } = target;
  if (pack.document.fault) throw new Error(`Cannot brief an agent: ${pack.document.fault}`);
  const events = eventsOf(target);
  const tree = new WorkTree(cli.host, store.root);
  // Another attempt builds on the last, unless that is on the main line already, or gone.
  const tried = events.findLast(({ sha }) => sha)?.sha;
  const base = tried && !await tree.contains(tried) && await tree.commitOf(tried) || await tree.commitOf("HEAD");
  const stem = `spec/${change.id}/${pack.id}`.replace(/\.(?=\.|lock\b)/g, "-");
  let attempt = 1;
  while (await tree.commitOf(`refs/heads/${stem}-${attempt}`)) attempt++;
  const branch = `${stem}-${attempt}`;

  const requirements = requirementsOf(store, change).found
    .filter((requirement) => pack.satisfies.some((entry) => names(entry, requirement)));
  const since = events.findLastIndex(({ verdict }) => verdict);
  const setbacks = events.slice(Math.max(since, 0)).flatMap(({ findings = [], verify, note }) => [
    ...findings,
    ...verify?.exit ? [`\`${verify.command}\` exited ${verify.exit}`] : [],
    ...note ? [note] : [],
  ]);
  const text = [
    `change: ${change.id}\nbranch: ${branch}\nbase: ${base ?? "HEAD"}\n`,
    `${pack.document.text.trim()}\n\n## Requirements\n`,
    ...requirements.map(requirementText),
    ...setbacks.length > 0 ? ["## From earlier attempts\n", ...new Set(setbacks.map((text) => `- ${text}`))] : [],
  ].join("\n").trimEnd();
  print(cli, json, { change: change.id, package: pack.id, branch, base, text }, () => [text]);
}
