import { type Cli, command, UsageError } from "../../../kernel/command.ts";
import { code } from "../../../kernel/text.ts";
import { operandsOf } from "../commands/operands.ts";
import { coverageFaults, documentFaults, packageFaults, requirementFaults } from "../faults.ts";
import { specify } from "../gates/change.ts";
import { MAX_ID_CHARS } from "../limits.ts";
import { SPEC } from "../next_step.ts";
import { markersOf, SIZES } from "../store/change.ts";
import { folderNamed } from "../store/changes.ts";
import { HEADER } from "../store/log.ts";
import { noteStartedHere } from "../store/origin.ts";
import { nextRequirementId, requirementsOf } from "../store/requirements.ts";
import { CHANGES, isId, LOG, type Store } from "../store/store.ts";
import { changeFiles, FIRST_PACKAGE, onlyPackage, type Outline } from "../store/templates.ts";
import { exclusively, linesOf, record } from "../store/writer.ts";
import { changeNamed, mainStore, oneOf, report, warnOf } from "./moving.ts";

export default command({
  operands: "ID",
  details:
    "The first run makes the change's files. Run it again once the requirements are written: a large change is\n" +
    "then specified, and any other is planned, with one package.",
  flags: {
    size: { value: "SIZE", doc: "trivial, medium (the default) or large" },
    capability: { value: "NAME", doc: "The spec that its requirements will join (default: the id)" },
    verify: { value: "COMMAND", doc: "The command that proves the change" },
  },
  async run(cli, flags, operands): Promise<void> {
    const [id] = operandsOf(operands, ["a change"]);
    const { capability = id, verify = "" } = flags;
    const size = oneOf(SIZES, flags.size);
    for (const name of [id, capability].filter((name) => !isId(name))) {
      throw new UsageError(
        `Cannot use ${code(name)} as an id: it takes up to ${MAX_ID_CHARS} letters, digits, dots, underscores and ` +
          "hyphens, starts with no dot or hyphen, ends with no dot, and is not `archive`.",
      );
    }
    const store = mainStore(cli);
    await exclusively(store, async () => {
      if (!folderNamed(store, id)) return create(cli, store, { id, size: size ?? "medium", capability, verify });
      if (Object.keys(flags).length > 0) cli.terminal.warn(`${id} exists, so the flags are not used. Edit its files.`);
      await settle(cli, store, id);
    });
  },
});

function create({ terminal }: Cli, store: Store, outline: Omit<Outline, "requirement">): void {
  const dir = `${CHANGES}/${outline.id}`;
  const files = Object.entries(changeFiles({ ...outline, requirement: nextRequirementId(store) }));
  if (!store.has(dir)) noteStartedHere(store, outline.id);
  // What is there was written by hand, or by a run that was killed.
  for (const [name, text] of files) if (!store.has(`${dir}/${name}`)) store.write(`${dir}/${name}`, text);
  store.write(`${dir}/${LOG}`, HEADER + linesOf(store, [{ state: "draft" }]));
  terminal.print(`${outline.id} is a draft. Fill in:${files.map(([name]) => `\n  ${dir}/${name}`).join("")}`);
  terminal.print(`Next: ${SPEC} specify ${outline.id}`);
}

async function settle(cli: Cli, store: Store, id: string): Promise<void> {
  const change = changeNamed(store, id);
  const requirements = requirementsOf(store, change);
  const skipsPlan = change.size !== "large";
  const written = change.packages.map(({ id }) => id);
  const moves = specify(change, {
    markers: markersOf(store, change),
    faults: [
      ...change.document.fault ? [change.document.fault] : [],
      ...requirementFaults(store, change, requirements),
      ...skipsPlan && written.length > 0 ? coverageFaults(change, requirements.found) : [],
    ],
    packages: written.length > 0 ? written : [FIRST_PACKAGE],
  });
  if (skipsPlan && written.length === 0) {
    store.write(`${change.dir}/packages/${FIRST_PACKAGE}.md`, onlyPackage(change, requirements.found));
  }
  await record(store, change, moves);
  const moved = changeNamed(store, id);
  warnOf(cli, "Still to do", [...documentFaults(store, moved), ...skipsPlan ? packageFaults(store, moved) : []]);
  report(cli, store, change.id);
}
