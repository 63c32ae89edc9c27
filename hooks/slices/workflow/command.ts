import { dirname, relative } from "pathe";
import { type Cli, type Command, command, type Group, JSON_FLAG } from "../../kernel/command.ts";
import { scopeOfTree } from "../../kernel/config/load.ts";
import { treeRoot } from "../../kernel/scope.ts";
import { table } from "../../kernel/table.ts";
import { listOf, oneLine } from "../../kernel/text.ts";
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
    async run(session, { json = false }) {
      const root = treeRoot(session, session.cwd);
      return run({ ...session, ...await scopeOfTree(session, root) }, root, json);
    },
  });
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

const status = inTree("Exits 1 when the state file cannot be understood.", async (cli, root, json) => {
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
});

const loaded = (declared: Command) => () => Promise.resolve({ default: declared });

const group: Group = {
  bare: status,
  commands: [
    { name: "init", summary: "Write the state file", load: loaded(init) },
    { name: "status", summary: "Show the command, phase, next step and each gate", load: loaded(status) },
    { name: "migrate", summary: "Copy the entries of a CONTINUITY.md into the state file", load: loaded(migrate) },
  ],
};
export default group;
