import { dirname, relative } from "pathe";
import { type Cli, type Command, command, type Group, JSON_FLAG, UsageError } from "../../kernel/command.ts";
import { scopeOfTree } from "../../kernel/config/load.ts";
import { treeRoot } from "../../kernel/scope.ts";
import { table } from "../../kernel/table.ts";
import { listOf, oneLine } from "../../kernel/text.ts";
import { withBox, withField } from "./edit_state.ts";
import { gatesOf, standings } from "./gates.ts";
import { MAX_STATE_BYTES } from "./limits.ts";
import { entriesIn, MIGRATED, withEntries } from "./migrate.ts";
import { readState, statePath } from "./state.ts";
import { template } from "./template.ts";

/** A command that works on the work tree that holds the current folder. */
function inTree(
  details: string,
  run: (cli: Cli, root: string, json: boolean) => number | void | Promise<number | void>,
): Command {
  return command({
    details,
    flags: JSON_FLAG,
    run: async (session, { json = false }) => run(...await treeOf(session), json),
  });
}

async function treeOf(session: Cli): Promise<[cli: Cli, root: string]> {
  const root = treeRoot(session, session.cwd);
  return [{ ...session, ...await scopeOfTree(session, root) }, root];
}

/** The text of a file that is about to be changed or copied, or null if there is none. */
function textAt({ world: { files } }: Cli, path: string): string | null {
  const text = files.read(path, MAX_STATE_BYTES);
  if (text === null && files.stat(path)) {
    throw new Error(`Cannot read ${path}: it is no file, or is over ${MAX_STATE_BYTES / 1024} KiB`);
  }
  if (text?.includes("\0") || text?.includes("\ufffd")) throw new Error(`Cannot read ${path}: it is not UTF-8 text`);
  return text;
}

/** Has git ignore the state file. Gives the line that was added, if one was. */
function ignoreState(cli: Cli, root: string): string | null {
  const name = relative(root, statePath(cli, root));
  if (name.startsWith("..")) return null;
  const line = dirname(name) === ".claude/local" ? ".claude/local/" : `/${name.replace(/[\\*?[\n]/g, "\\$&")}`;
  const path = `${root}/.gitignore`;
  const before = textAt(cli, path) ?? "";
  const bare = (pattern: string): string => pattern.trim().replace(/^\/|\/\*{0,2}$/g, "");
  if (before.split("\n").some((pattern) => bare(pattern) === bare(line))) return null;
  const ending = before.includes("\r\n") ? "\r\n" : "\n";
  cli.world.files.write(path, `${before}${/[^\n]$/.test(before) ? ending : ""}${line}${ending}`, root);
  return line;
}

function report({ terminal }: Cli, json: boolean, facts: { ignored: string | null }, text: string): void {
  if (json) return terminal.json(facts);
  terminal.print(text);
  if (facts.ignored) terminal.print(`Added ${oneLine(facts.ignored)} to .gitignore.`);
}

const init = inTree(
  "Writes a state file with no active workflow, and has git ignore it. It never overwrites.",
  (cli, root, json) => {
    const path = statePath(cli, root);
    const created = cli.world.files.stat(path) === null;
    if (created) cli.world.files.write(path, template(gatesOf(cli.config)), root);
    const facts = { path, created, ignored: ignoreState(cli, root) };
    const name = oneLine(relative(root, path));
    report(
      cli,
      json,
      facts,
      created ? `Wrote ${name}. Set its Command to start a workflow.` : `${name} is there already.`,
    );
  },
);

const migrate = inTree(
  "Copies the Done, Now and Next entries once, and leaves CONTINUITY.md as it is.",
  (cli, root, json) => {
    const path = statePath(cli, root);
    const state = textAt(cli, path) ?? template(gatesOf(cli.config));
    const name = oneLine(relative(root, path));
    if (state.includes(MIGRATED)) {
      const facts = { path, copied: [], ignored: null };
      return report(cli, json, facts, `${name} has the entries of CONTINUITY.md already.`);
    }
    const continuity = textAt(cli, `${root}/CONTINUITY.md`);
    if (continuity === null) throw new Error(`Cannot migrate: there is no CONTINUITY.md in ${root}`);
    const entries = entriesIn(continuity);
    if (entries.size === 0) {
      throw new Error(
        "Cannot migrate: CONTINUITY.md has nothing under a Done, Now or Next heading",
      );
    }
    cli.world.files.write(path, withEntries(state, entries), root);
    const facts = { path, copied: [...entries.keys()], ignored: ignoreState(cli, root) };
    report(cli, json, facts, `Copied ${listOf(facts.copied)} from CONTINUITY.md to ${name}.`);
  },
);

async function showStatus(cli: Cli, root: string, json = false): Promise<void> {
  const { terminal } = cli;
  const state = await readState(cli, root);
  if (state?.fault) throw new Error(state.fault);
  const { command = "", phase = "", nextStep = "", active = false } = state?.workflow ?? {};
  const all = state?.workflow && active ? await standings(cli, root, state.workflow) : [];
  const mayShip = all.every(({ open }) => open === null);
  if (json) {
    const gates = all.map(({ gate: { marker }, listed, open }) => ({ marker, listed, met: open === null, why: open }));
    return terminal.json({ path: state && statePath(cli, root), active, command, phase, nextStep, gates, mayShip });
  }
  if (!state) return terminal.print("There is no state file, so no gate holds. `claudetto workflow init` writes one.");
  const fields = Object.entries({ Command: command || "none", Phase: phase, "Next step": nextStep });
  terminal.print(table(fields.map(([name, value]) => [terminal.colors.bold(name), oneLine(value, 400) || "-"])));
  if (!active) return terminal.print(`\nNo workflow is active in ${state.name}, so no gate holds.`);
  const { red, green, dim } = terminal.colors;
  const rows = all.map(({ gate, listed, open }) => [
    open ? red("open") : listed ? green("met") : dim("unused"),
    gate.marker,
    open ?? "",
  ]);
  terminal.print(`\n${table(rows)}\n\n${mayShip ? "Ready to ship." : "Commits, pushes and pull requests must wait."}`);
}

const status = inTree("Exits 1 when the state file cannot be understood.", showStatus);

const set = command({
  details:
    "Changes those lines of the state file, and shows the status. Unlike an edit under .claude/, it needs only\n" +
    "the permission to run a command, so an unattended agent can use it.",
  flags: {
    command: { value: "TEXT", doc: "The workflow's command, or none to end it" },
    phase: { value: "TEXT", doc: "Its phase" },
    next: { value: "TEXT", doc: "Its next step" },
    tick: {
      value: "ITEM",
      multiple: true,
      doc: "Tick the items that start so. Text after a gate's marker is its remark",
    },
    untick: { value: "ITEM", multiple: true, doc: "Untick them" },
    ...JSON_FLAG,
  },
  async run(session, { json, command, phase, next, tick = [], untick = [] }): Promise<void> {
    if ((command ?? phase ?? next ?? tick[0] ?? untick[0]) === undefined) {
      throw new UsageError("Cannot set anything: give --command, --phase, --next, --tick or --untick.");
    }
    const [cli, root] = await treeOf(session);
    const state = await readState(cli, root);
    if (!state) throw new Error("Cannot set anything: there is no state file. `claudetto workflow init` writes one.");
    if (state.fault) throw new Error(state.fault);
    const path = statePath(cli, root);
    const markers = gatesOf(cli.config).map(({ marker }) => marker);
    let text = textAt(cli, path)!;
    for (const [name, value] of [["command", command], ["phase", phase], ["nextStep", next]] as const) {
      if (value !== undefined) text = withField(text, name, value);
    }
    for (const item of untick) text = withBox(text, item, false, markers);
    for (const item of tick) text = withBox(text, item, true, markers);
    cli.world.files.write(path, text, root);
    await showStatus(cli, root, json);
  },
});

const loaded = (declared: Command) => () => Promise.resolve({ default: declared });

const group: Group = {
  bare: status,
  commands: [
    { name: "init", summary: "Write the state file", load: loaded(init) },
    { name: "status", summary: "Show the command, phase, next step and each gate", load: loaded(status) },
    { name: "set", summary: "Set a field, or tick a gate", load: loaded(set) },
    { name: "migrate", summary: "Copy the entries of a CONTINUITY.md into the state file", load: loaded(migrate) },
  ],
};
export default group;
