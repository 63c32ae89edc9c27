import { command } from "../../../kernel/command.ts";
import { operandsOf } from "../commands/operands.ts";
import { clashes } from "../faults.ts";
import { archive } from "../gates/change.ts";
import { JOURNAL } from "../ports.ts";
import type { Change } from "../store/change.ts";
import { type Requirement, requirementsOf, requirementText, specRequirements } from "../store/requirements.ts";
import { ARCHIVE, sameId, SPECS, type Store } from "../store/store.ts";
import { emptySpec } from "../store/templates.ts";
import { append, copyStatuses, exclusively } from "../store/writer.ts";
import { changeNamed, mainStore } from "./moving.ts";

interface Addition {
  readonly file: string;
  readonly before: string | null;
  readonly after: string;
  readonly requirements: readonly Requirement[];
}

export default command({
  operands: "ID",
  details: "Adds the requirements to specs/, and moves the folder to changes/archive/. It commits nothing.",
  async run(cli, _, operands): Promise<void> {
    const [id] = operandsOf(operands, ["a change"]);
    const store = mainStore(cli);
    await exclusively(store, async () => {
      const change = changeNamed(store, id);
      const { found, faults } = requirementsOf(store, change);
      const additions = additionsOf(store, change, found);
      const fresh = additions.flatMap(({ requirements }) => requirements);
      const moves = archive(change, [...faults, ...clashes(fresh, specRequirements(store))]);

      const today = new Date(cli.world.clock.now()).toISOString().slice(0, 10);
      const dir = change.dir.startsWith(`${ARCHIVE}/`) ? change.dir : `${ARCHIVE}/${today}-${change.id}`;
      await allOrNothing(store, additions, [change.dir, dir], () => append(store, change, moves, dir));
      copyStatuses(store, changeNamed(store, id));
      for (const { file, requirements } of additions) {
        cli.terminal.print(`Added ${requirements.map(({ id }) => id).join(", ")} to ${file}`);
      }
      cli.terminal.print(`${change.id} is archived in ${dir}.\nNext: commit .claudetto/spec`);
    });
  },
});

/** A spec names each change that added to it, so a run that was killed can be repeated without adding twice. */
function additionsOf(store: Store, { id }: Change, all: readonly Requirement[]): Addition[] {
  const source = `<!-- from the change ${id} -->`;
  const specs = store.documents(SPECS);
  return all.flatMap(({ capability }, i) => {
    if (all.findIndex((other) => sameId(other.capability, capability)) < i) return [];
    const file = specs.find(({ stem }) => sameId(stem, capability))?.file ?? `${SPECS}/${capability}.md`;
    const before = store.read(file);
    if (before?.includes(source)) return [];
    const requirements = all.filter((other) => sameId(other.capability, capability));
    const added = ["", "", source, "", requirements.map(requirementText).join("\n")].join("\n");
    const kept = (before ?? emptySpec(capability)).trimEnd();
    return [{
      file,
      before,
      requirements,
      after: kept + (before?.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added),
    }];
  });
}

/** The event comes last, as it alone cannot be taken back. */
async function allOrNothing(
  store: Store,
  additions: readonly Addition[],
  [from, to]: readonly [string, string],
  log: () => Promise<void>,
): Promise<void> {
  const { files, use } = store.world;
  const undo: (() => unknown)[] = [];
  try {
    if (!store.has(SPECS)) undo.push(() => files.remove(store.path(SPECS)));
    for (const { file, before, after } of additions) {
      store.write(file, after);
      undo.push(() => before === null ? files.remove(store.path(file)) : store.write(file, before));
    }
    await use(JOURNAL).rename(store.path(from), store.path(to));
    undo.push(() => use(JOURNAL).rename(store.path(to), store.path(from)));
    await log();
  } catch (error) {
    for (const step of undo.reverse()) await step();
    throw new Error(`Cannot archive ${from}, so nothing was changed: ${(error as Error).message}`);
  }
}
