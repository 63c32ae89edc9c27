/** The commands that write a file. */
import { BUILD } from "#build";
import { type Cli, command, JSON_FLAG } from "../../../kernel/command.ts";
import { count, oneLine } from "../../../kernel/text.ts";
import { type Fields, messageOf } from "../../../kernel/values.ts";
import { recordsOf, type VelocityRecord } from "../community/records.ts";
import { configuredServer, fetchBaselines } from "../community/server.ts";
import { sum } from "../figures.ts";
import { identityOf } from "../identity.ts";
import { adminExport } from "../reports/admin.ts";
import { localTimeIn } from "../reports/calendar.ts";
import { htmlReport } from "../reports/html.ts";
import { allProjects, currentProject } from "../reports/projects.ts";
import { viewingOf } from "../reports/views.ts";
import { OUT_FLAG, saveExport } from "./show.ts";

export const ALL_FLAG = { all: { doc: "Take every project, not only this one" } } as const;

export async function exportedRecords(cli: Cli, all?: boolean): Promise<VelocityRecord[]> {
  const projects = all ? allProjects(cli.world.store) : [await currentProject(cli)];
  return await recordsOf(projects, identityOf(cli.world.store), BUILD.version);
}

function saveJson(
  cli: Cli,
  name: string,
  what: string,
  value: unknown,
  { out, json }: { out?: string; json?: boolean },
): void {
  const path = saveExport(cli, name, out, `${JSON.stringify(value, null, 2)}\n`);
  if (json) cli.terminal.json(value);
  else cli.terminal.print(`Wrote ${what} to ${oneLine(path, 1000)}`);
}

async function serverSection(cli: Cli): Promise<Fields> {
  try {
    const server = configuredServer(cli);
    if (!server) return { available: false, error: "No community server is set" };
    const rows = await fetchBaselines(server);
    return {
      available: true,
      rows: rows.length,
      last_refresh: rows.flatMap(({ computed_at }) => computed_at ?? []).sort().at(-1) ?? null,
      // The narrower rows count the same records again.
      samples: sum(rows.filter((row) => !row.model && !row.project_loc_bucket).map((row) => row.sample_count)),
    };
  } catch (error) {
    return { available: false, error: messageOf(error) };
  }
}

export const exportCommand = command({
  details: "One record for each finished work item, with no prompt, path, name or date. Nothing is sent.",
  flags: { ...ALL_FLAG, ...OUT_FLAG, ...JSON_FLAG },
  async run(cli, flags) {
    const { clock } = cli.world;
    const records = await exportedRecords(cli, flags.all);
    saveJson(
      cli,
      `velocity-${localTimeIn(clock.zone())(clock.now()).slice(0, 7)}.json`,
      count(records.length, "record"),
      records,
      flags,
    );
  },
});

export const adminExportCommand = command({
  details: "It names your projects, and asks the community server for its state if one is set. Nothing is sent.",
  flags: { ...OUT_FLAG, ...JSON_FLAG },
  async run(cli, flags) {
    saveJson(
      cli,
      "admin-export.json",
      "the state of all projects",
      adminExport(cli.world, await serverSection(cli)),
      flags,
    );
  },
});

export const htmlCommand = command({
  details: "The page holds no prompts, and loads nothing.",
  flags: { ...OUT_FLAG, ...JSON_FLAG },
  async run(cli, { out, json }) {
    const viewing = await viewingOf(cli);
    const path = saveExport(cli, `report-${viewing.id}.html`, out, htmlReport(viewing));
    if (json) cli.terminal.json({ path });
    else cli.terminal.print(`Wrote the report to ${oneLine(path, 1000)}`);
  },
});
