import { normalize } from "pathe";
import { realSource } from "../../adapters/world.ts";
import { colorsFor } from "../../kernel/colors.ts";
import { type Cli, command } from "../../kernel/command.ts";
import { openScope } from "../../kernel/config/load.ts";
import type { StatusView } from "../../kernel/slice.ts";
import { sessionFolder } from "../../kernel/store.ts";
import { oneLine } from "../../kernel/text.ts";
import { type Fields, messageOf, parseFields } from "../../kernel/values.ts";
import { forOneEvent, worldOver } from "../../kernel/world.ts";
import { fit, GAP } from "./fit.ts";
import { layoutOf, layoutProblems } from "./layout.ts";
import { DEFAULT_COLUMNS, MARGIN_COLUMNS, MAX_SEGMENT_CHARS, MAX_STATUS_BYTES } from "./limits.ts";
import type { OwnSegment, Piece } from "./segments.ts";
import { saveUsage, textAt } from "./status.ts";

export default command({
  details: "Reads Claude Code's status JSON on stdin. `claudetto setup --apply` installs it.",
  flags: { subagent: { doc: "Print a JSON row for each running subagent" } },
  async run(cli, { subagent }): Promise<void> {
    const { terminal, host } = cli;
    if (terminal.interactive) throw new Error("Cannot draw the status line: it takes Claude Code's JSON on stdin.");
    const status = readStatus(cli);
    if (!status) return;
    const given = Math.floor(Number(host.env("COLUMNS")));
    const columns = (given > 0 ? given : DEFAULT_COLUMNS) - MARGIN_COLUMNS;
    try {
      const rows = subagent
        ? (await import("./subagents.ts")).subagentRows(status, columns)
        : await draw(cli, status, columns);
      if (rows.length > 0) terminal.print(rows.join("\n"));
    } catch (error) {
      terminal.print();
      terminal.warn(`Cannot draw the status line: ${oneLine(messageOf(error))}`);
    }
  },
});

function readStatus({ terminal }: Cli): Fields | null {
  try {
    const status = parseFields(terminal.readInput(MAX_STATUS_BYTES));
    return status && Object.keys(status).length > 0 ? status : null;
  } catch {
    return null;
  }
}

async function draw(cli: Cli, status: Fields, columns: number): Promise<string[]> {
  const view = await viewOf(cli, status);
  for (const problem of layoutProblems(view)) cli.terminal.warn(oneLine(problem, 400));
  saveUsage(view.world.store, status, view.world.clock.now());
  // Claude Code reads this through a pipe, and shows its colours.
  const colors = colorsFor(!cli.host.env("NO_COLOR"));
  const rows = layoutOf(view).map(async (row) => {
    const pieces = (await Promise.all(row.map((segment) => pieceOf(segment, view, cli)))).filter(({ text }) => text);
    return fit(pieces, columns).map(({ text, tone }) => tone ? colors[tone](text) : text).join(GAP);
  });
  return (await Promise.all(rows)).filter(Boolean);
}

async function viewOf(cli: Cli, status: Fields): Promise<StatusView> {
  const cwd = normalize(textAt(status, "workspace.current_dir") ?? textAt(status, "cwd") ?? cli.cwd);
  const began = normalize(textAt(status, "workspace.project_dir") ?? cwd);
  // As in a hook, a data folder that cannot be written stops nothing.
  const world = worldOver(forOneEvent(realSource(cli.host)));
  const scope = began === cli.project.dir() ? cli : await openScope(world, cli.slices, began);
  return { ...scope, world, status, cwd, session: sessionFolder(textAt(status, "session_id") ?? "unknown") };
}

/** A segment that fails costs only itself. */
async function pieceOf(segment: OwnSegment, view: StatusView, { host, terminal }: Cli): Promise<Piece> {
  try {
    const drawn = await segment.render(view, host) ?? "";
    const piece = typeof drawn === "string" ? { text: drawn } : drawn;
    return { ...piece, text: oneLine(piece.text, MAX_SEGMENT_CHARS) };
  } catch (error) {
    terminal.warn(`Cannot draw the segment ${segment.name}: ${oneLine(messageOf(error))}`);
    return { text: "" };
  }
}
