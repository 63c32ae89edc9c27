import { join, resolve } from "pathe";
import { type Cli, command, JSON_FLAG, UsageError } from "../../../kernel/command.ts";
import { count, listOf } from "../../../kernel/text.ts";
import { groupBy, sum } from "../figures.ts";
import { addTurns, historyIn } from "../history.ts";
import { newTurns } from "../import/merge.ts";
import { type Batch, defaultFolders, jsonIn, transcriptsIn, version1In, version2In } from "../import/sources.ts";
import { autoEta, setAutoEta } from "../preferences.ts";
import { repoIn, saveRepo } from "../repo.ts";
import { show } from "./show.ts";

/** The better sources come first: a transcript has the whole prompt, and v2 more figures than v1. */
async function batchesIn(cli: Cli, dirs: readonly string[]): Promise<Batch[]> {
  const batches: Batch[] = [];
  const sources = [
    ...dirs.map((dir) => transcriptsIn(cli, dir)),
    ...dirs.map((dir) => version2In(cli, dir)),
    version1In(cli, dirs),
  ];
  for (const source of sources) {
    for await (const batch of source) cli.terminal.progress(`Read ${count(batches.push(batch), "file")}`);
  }
  return batches;
}

/** Of claude-eta's choices only this one carries over. Consent to share was given to another server. */
function adoptAutoEta(cli: Cli, dirs: readonly string[]): void {
  const chosen = dirs.map((dir) => jsonIn(cli, join(dir, "config/preferences.json"))).find((found) =>
    found?.auto_eta_explicitly_set
  );
  if (chosen && autoEta(cli.world.store) === null) setAutoEta(cli.world.store, chosen.auto_eta === true);
}

export default command({
  operands: "[DIR]",
  details: "Reads Claude Code's transcripts and claude-eta's data (v1 and v2) from their usual places, or from DIR.\n" +
    "It changes neither, and a second run adds nothing.",
  flags: { "dry-run": { doc: "Count, but store nothing" }, ...JSON_FLAG },
  async run(cli, flags, operands) {
    const { store, files } = cli.world;
    if (operands.length > 1) throw new UsageError("Cannot import more than one folder at a time");
    const given = operands.map((dir) => resolve(cli.cwd, dir));
    if (given[0] && files.stat(given[0])?.kind !== "folder") {
      throw new Error(`Cannot import ${given[0]}: it is no folder`);
    }
    const dirs = given.length > 0 ? given : defaultFolders(cli);
    const batches = await batchesIn(cli, dirs);
    if (given[0] && batches.length === 0) {
      throw new Error(`Cannot import ${given[0]}: it holds no transcripts and no claude-eta data`);
    }

    const filled = batches.filter(({ turns }) => turns.length > 0);
    const projects = [...groupBy(filled.filter(({ project }) => project), ({ project }) => project!)].map(
      ([id, own]) => {
        const folder = `projects/${id}`;
        const found = own.flatMap(({ turns }) => turns);
        const fresh = newTurns(historyIn(store, folder).turns, found);
        const known = repoIn(store, folder);
        const repo = known ?? (own.find(({ repo }) => repo.loc_bucket) ?? own[0]).repo;
        if (fresh.length > 0 && !flags["dry-run"]) {
          addTurns(store, folder, fresh);
          if (!known) saveRepo(store, folder, repo);
        }
        return { project: repo.name, id, imported: fresh.length, already_known: found.length - fresh.length };
      },
    );
    if (!flags["dry-run"]) adoptAutoEta(cli, dirs);

    const imported = sum(projects.map(({ imported }) => imported));
    const skipped = sum(batches.map(({ skipped }) => skipped));
    const unmatched = filled.filter(({ project }) => !project).map(({ path, repo, turns }) => ({
      project: repo.name,
      path,
      turns: turns.length,
    }));
    const strays = [...new Set(unmatched.map(({ project }) => project))];
    const notes = [
      skipped > 0 &&
      `Skipped ${count(skipped, "record")} that ${skipped === 1 ? "was" : "were"} torn or had no duration.`,
      strays.length > 0 && `Found no project for ${listOf(strays)}: run this again in each one's folder.`,
    ];
    const title = `${flags["dry-run"] ? "Would import" : "Imported"} ${count(imported, "turn")} from ${
      count(batches.length, "file")
    }`;
    const sheets = [{ title, rows: projects, finding: notes.filter(Boolean).join(" ") }];
    show(cli, { json: { imported, files: batches.length, skipped, projects, unmatched }, sheets }, flags.json);
  },
});
