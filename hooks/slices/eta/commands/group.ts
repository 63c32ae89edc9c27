import {
  type Command,
  command,
  type CommandEntry,
  type Group,
  JSON_FLAG,
  wholeNumber,
} from "../../../kernel/command.ts";
import { setAutoEta } from "../preferences.ts";
import { history, HISTORY_SHOWN, viewingOf, VIEWS } from "../reports/views.ts";
import schema from "../community/schema.sql" with { type: "text" };
import { communityCommand, compareCommand, contributeCommand } from "./community.ts";
import { adminExportCommand, exportCommand, htmlCommand } from "./exports.ts";
import { show, switchIn, viewCommand } from "./show.ts";

const historyCommand = command({
  flags: { limit: { doc: `How many turns to show (default: ${HISTORY_SHOWN})`, value: "N", short: "n" }, ...JSON_FLAG },
  async run(cli, { limit, json }) {
    show(cli, history(await viewingOf(cli), wholeNumber("limit", limit, HISTORY_SHOWN)), json);
  },
});

const autoCommand = command({
  operands: "[on|off]",
  details: 'The setting holds for all projects. The prompt "stop auto-eta" turns it off too.',
  flags: JSON_FLAG,
  async run(cli, { json }, operands) {
    const choice = switchIn(operands);
    if (choice !== undefined) setAutoEta(cli.world.store, choice);
    show(cli, VIEWS.auto(await viewingOf(cli)), json);
  },
});

function entry(name: string, summary: string, declared: Command): CommandEntry {
  return { name, summary, load: () => Promise.resolve({ default: declared }) };
}

const group: Group = {
  bare: viewCommand(VIEWS.now),
  commands: [
    {
      name: "import",
      summary: "Learn from past Claude Code sessions and from claude-eta",
      load: () => import("./import.ts"),
    },
    entry("history", "Show the latest turns", historyCommand),
    entry("stats", "Show durations by category", viewCommand(VIEWS.stats)),
    entry("recap", "Sum up today, or the last active day", viewCommand(VIEWS.recap)),
    entry("insights", "Show what makes work slow or quick here", viewCommand(VIEWS.insights)),
    entry("accuracy", "Show how the estimates held up", viewCommand(VIEWS.accuracy)),
    entry("auto", "Show or set whether replies open with an estimate", autoCommand),
    entry("inspect", "Show what is stored, and where", viewCommand(VIEWS.inspect)),
    entry("html", "Write a page with plots of durations and calibration", htmlCommand),
    { name: "eval", summary: "Score the estimator or the claim detector", load: () => import("./eval.ts") },
    entry("export", "Write anonymous records of finished work", exportCommand),
    entry("admin-export", "Write the state of all projects as one JSON file", adminExportCommand),
    entry("community", "Show or set consent to share anonymous records", communityCommand),
    entry("compare", "Compare this project with community baselines", compareCommand),
    entry("contribute", "Preview or send anonymous records", contributeCommand),
    entry(
      "schema",
      "Print the SQL of a community server",
      command({ run: ({ terminal }) => terminal.print(schema.trimEnd()) }),
    ),
  ],
};
export default group;
