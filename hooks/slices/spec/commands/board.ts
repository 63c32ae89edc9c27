import { type Cli, command, JSON_FLAG } from "../../../kernel/command.ts";
import { table } from "../../../kernel/table.ts";
import { count, oneLine, printable } from "../../../kernel/text.ts";
import { messageOf } from "../../../kernel/values.ts";
import { type Queue, queueOf } from "../graph.ts";
import { needsDecision, nextForChange, SPEC } from "../next_step.ts";
import { type Change, loadChange, type Package } from "../store/change.ts";
import { allFolders, findChange, type Folder, latestFirst, openFolders, readLog, tally } from "../store/changes.ts";
import { isOpen, PACKAGE_STATES } from "../store/log.ts";
import { Store } from "../store/store.ts";
import { operandsOf } from "./operands.ts";
import { packageFields, show, warnOfTear } from "./reading.ts";

const NOTHING = `No change is open.\nNext: ${SPEC} specify ID`;

/** The changes that can be read. One that cannot is reported, and hides no other. */
function readable(cli: Cli, store: Store, folders: readonly Folder[]): Change[] {
  return folders.flatMap((folder) => {
    try {
      return [loadChange(store, readLog(store, folder))];
    } catch (error) {
      cli.terminal.warn(printable(messageOf(error)));
      return [];
    }
  });
}

export const status = command({
  operands: "[ID]",
  details: "Without an id it shows every open change, the active one first.",
  flags: JSON_FLAG,
  run(cli, { json }, operands): number {
    const [id] = operandsOf(operands, [], 1);
    const store = new Store(cli.world, cli.cwd);
    const folders = id === undefined ? openFolders(store) : [];
    const read = readable(cli, store, folders);
    const changes = id === undefined
      ? read.filter(({ state }) => isOpen(state)).sort(latestFirst)
      : [loadChange(store, findChange(store, id))];
    changes.forEach((change) => warnOfTear(cli, change));
    const damaged = read.length < folders.length;
    if (json) cli.terminal.json({ changes: changes.map(boardFields) });
    else if (changes.length > 0 || !damaged) {
      cli.terminal.print(changes.map((change) => boardText(cli, change)).join("\n\n") || NOTHING);
    }
    return Number(damaged);
  },
});

function remarkOn(pack: Package, { ready, waiting }: Queue): string {
  const { state, last } = pack;
  if (state === "planned") return ready.includes(pack) ? "ready" : waiting.get(pack)!;
  if (needsDecision(pack)) {
    if (last?.verify) return `verify failed: ${last.note ?? `exit ${last.verify.exit}`}`;
    return `rejected with ${count(last?.findings?.length ?? 0, "finding")}`;
  }
  if (state === "blocked" || state === "canceled") return last?.note ?? "";
  return state === "doing" ? "" : [last?.branch, last?.sha?.slice(0, 7)].filter(Boolean).join(" at ");
}

function boardFields(change: Change): object {
  const queue = queueOf(change);
  const { done, total } = tally(change.packages);
  return {
    id: change.id,
    size: change.size,
    state: change.state,
    done: done.length,
    total,
    ready: queue.ready.map(({ id }) => id),
    next: nextForChange(change),
    packages: change.packages.map((pack) => ({ ...packageFields(pack), remark: remarkOn(pack, queue) })),
  };
}

function boardText({ terminal: { colors } }: Cli, change: Change): string {
  const { bold, dim, green, red, yellow, cyan } = colors;
  const paint = {
    planned: dim,
    doing: yellow,
    verified: cyan,
    approved: cyan,
    blocked: red,
    done: green,
    canceled: dim,
  };
  const queue = queueOf(change);
  const { done, total } = tally(change.packages);
  const rows = change.packages.map((pack) => [
    pack.id,
    dim(`wave ${pack.wave}`),
    paint[pack.state](pack.state),
    oneLine(pack.title, 40),
    oneLine(remarkOn(pack, queue), 70),
  ]);
  return [
    `${bold(change.id)} (${change.size}) is ${change.state}${total > 0 ? `: ${done.length} of ${total} done` : ""}`,
    table(rows, { indent: 2 }),
    isOpen(change.state) && `Next: ${nextForChange(change)}`,
  ].filter(Boolean).join("\n");
}

export const list = command({
  flags: JSON_FLAG,
  run(cli, { json }): number {
    const store = new Store(cli.world, cli.cwd);
    const folders = allFolders(store);
    const changes = readable(cli, store, folders).map(({ id, size, state, dir, packages }) => {
      const counts = PACKAGE_STATES.map((state) =>
        [state, packages.filter((pack) => pack.state === state).length] as const
      );
      return { id, size, state, dir, packages: Object.fromEntries(counts.filter(([, n]) => n > 0)) };
    });
    const rows = changes.map(({ id, size, state, packages }) => [
      id,
      size,
      state,
      Object.entries(packages).map(([state, n]) => `${n} ${state}`).join(", "),
    ]);
    show(cli, json, { changes }, () => [folders.length > 0 ? table(rows) : NOTHING]);
    return Number(changes.length < folders.length);
  },
});
