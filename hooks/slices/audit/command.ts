import { type Cli, command, JSON_FLAG, wholeNumber } from "../../kernel/command.ts";
import { treeRoot } from "../../kernel/scope.ts";
import { oneLine, printable, shortPath } from "../../kernel/text.ts";
import type { Entry } from "./entry.ts";
import { type Filter, momentOf, OUTCOMES, outcomesOf, valuesOf } from "./filter.ts";
import { ENTRIES_SHOWN } from "./limits.ts";
import { newestEntries } from "./read.ts";

export default command({
  operands: "[TEXT…]",
  details: "Lists each shell command, config change and guard's decision, oldest first, with secrets redacted.\n" +
    "With TEXT, only those whose command, path or reason holds it.",
  flags: {
    decisions: { doc: "Leave out what passed", short: "d" },
    outcome: { doc: `Only this outcome: ${OUTCOMES.join(", ")}`, value: "NAME", multiple: true },
    rule: { doc: "Only this rule, or category of rules", value: "ID", multiple: true },
    tool: { doc: "Only this tool or event, such as Edit or Stop", value: "NAME", multiple: true },
    session: { doc: "Only the session whose id starts so", value: "ID" },
    here: { doc: "Only what ran in this work tree" },
    since: { doc: "From this age (30m, 2h, 7d) or date on", value: "WHEN" },
    until: { doc: "Up to this age or date", value: "WHEN" },
    limit: { doc: `How many of the newest to show (default: ${ENTRIES_SHOWN}; 0 for all)`, value: "N", short: "n" },
    verbose: { doc: "Show whole commands, with their folder, session and reason", short: "v" },
    ...JSON_FLAG,
  },
  run(cli, flags, operands): void {
    const { terminal, world } = cli;
    const now = world.clock.now();
    const root = treeRoot(cli, cli.cwd);
    const outcomes = flags.outcome || !flags.decisions ? outcomesOf(flags.outcome) : OUTCOMES.slice(1);
    const filter: Filter = {
      outcomes,
      rules: valuesOf(flags.rule),
      tools: valuesOf(flags.tool),
      session: flags.session,
      folders: flags.here ? [root, world.files.realPath(root)] : undefined,
      words: operands.map((word) => word.toLowerCase()),
      since: flags.since === undefined ? -Infinity : momentOf("since", flags.since, now),
      until: flags.until === undefined ? Infinity : momentOf("until", flags.until, now),
    };
    const entries = newestEntries(cli, filter, wholeNumber("limit", flags.limit, ENTRIES_SHOWN) || Infinity);
    if (flags.json) terminal.json(entries);
    else terminal.print(entries.length > 0 ? listing(cli, entries, flags.verbose) : "No entries.");
  },
});

function localTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

function listing({ terminal: { colors, columns } }: Cli, entries: readonly Entry[], verbose = false): string {
  const toolOf = ({ tool, event }: Entry): string => oneLine(tool ?? event ?? "", 24);
  const toolWidth = entries.reduce((most, entry) => Math.max(most, toolOf(entry).length), 0);
  return entries.map((entry) => {
    const { time, outcome, command, file_path, cwd, source, session, reason } = entry;
    const paint = outcome === "pass"
      ? colors.dim
      : outcome === "ask" || outcome === "waived"
      ? colors.yellow
      : colors.red;
    const ids = [entry.rule ?? [], entry.also ?? []].flat();
    const rules = ids.length > 0 ? `  (${oneLine(ids.join(", "))})` : "";
    const subject = command ?? [source, file_path && shortPath(file_path, cwd)].filter(Boolean).join(" ");
    const start = `${colors.dim(localTime(time))}  ${paint(oneLine(outcome).padEnd(6))}  ${
      toolOf(entry).padEnd(toolWidth)
    }`;
    const room = Math.max(30, columns - 31 - toolWidth - rules.length);
    if (!verbose) return `${start}  ${oneLine(subject || reason || "", room)}${rules}`;
    const indented = (text = ""): string[] => text ? printable(text).split("\n").map((line) => `    ${line}`) : [];
    const place = colors.dim(`  in ${oneLine(cwd, 400)}, session ${oneLine(session)}`);
    return [`${start}${rules}${place}`, ...indented(subject), ...indented(reason).map((line) => paint(line))].join(
      "\n",
    );
  }).join("\n");
}
