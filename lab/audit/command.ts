import { join, resolve } from "pathe";
import { statOf } from "../../hooks/adapters/disk.ts";
import { transcriptsAt } from "../../hooks/adapters/transcript_files.ts";
import { type Cli, command, type FlagValues, JSON_FLAG, UsageError, wholeNumber } from "../../hooks/kernel/command.ts";
import type { Layer } from "../../hooks/kernel/config/config.ts";
import { openScope } from "../../hooks/kernel/config/load.ts";
import { parseLayer } from "../../hooks/kernel/config/parse.ts";
import { nearestWord } from "../../hooks/kernel/nearest_word.ts";
import { rulesOf } from "../../hooks/kernel/slice.ts";
import { code, printable, shortPath } from "../../hooks/kernel/text.ts";
import { worldOver } from "../../hooks/kernel/world.ts";
import { capture } from "../capture.ts";
import { ownCasesFolder } from "../capture_switch.ts";
import { readNamed } from "../inputs.ts";
import { type AuditOptions, rowId, sessionAuditor } from "./audit.ts";
import { dryRunSource } from "./dry_run.ts";
import { callsIn, type PastCall } from "./history.ts";
import { type Audit, ruleTotals, showAudit } from "./report.ts";

const ROWS_PER_RULE = 5;
const DAY_MS = 86_400_000;

const FLAGS = {
  days: { value: "N", doc: "Only the last N days" },
  here: { doc: "Only the sessions of this project" },
  rule: { value: "ID", doc: "Only this rule or category, with all its calls" },
  all: { doc: `List every call, not the newest ${ROWS_PER_RULE} of each rule` },
  config: { value: "FILE", doc: "Show what would change with this file in place of your own config" },
  set: {
    value: "NAME=LEVEL",
    multiple: true,
    doc: "Show what would change with a rule or slice at off, on, ask or deny",
  },
  save: { value: "ROW", multiple: true, doc: "Save this row as a case in this project" },
  online: { doc: "Let the guards ask package registries" },
  ...JSON_FLAG,
} as const;
type Flags = FlagValues<typeof FLAGS>;

export default command({
  operands: "[TRANSCRIPT or FOLDER…]",
  details: "Shows what the guards would have stopped in your past sessions. It runs none of the calls, and changes " +
    "nothing but the cases that you save.",
  flags: FLAGS,
  async run(cli, flags, operands): Promise<void> {
    const missing = operands.find((name) => !statOf(resolve(cli.cwd, name)));
    if (missing) throw new UsageError(`Cannot read ${code(missing, 200)}: there is no such file or folder.`);
    const roots = operands.length > 0 ? operands : [join(cli.world.env.places().claude, "projects")];
    const since = flags.days ? Date.now() - wholeNumber("days", flags.days, 0) * DAY_MS : 0;
    const transcripts = roots.flatMap((root) => transcriptsAt(resolve(cli.cwd, root)))
      .filter((path) => statOf(path)?.isFile && statOf(path)!.mtime!.getTime() >= since);
    const calls = history(cli, transcripts, since, flags.here);
    await checkRuleNames(cli, flags);
    if (flags.save) return await save(cli, calls, flags);

    const audit = await auditOf(
      cli,
      calls,
      { online: flags.online ?? false, change: changeFrom(cli, flags) },
      flags.rule,
    );
    audit.transcripts = transcripts.length;
    if (flags.json) cli.terminal.json({ ...audit, rules: ruleTotals(audit) });
    else showAudit(cli.terminal, audit, flags.all || flags.rule ? Infinity : ROWS_PER_RULE);
  },
});

/** A misspelt rule would look like one that never fires. It is no error, since a config can declare rules too. */
async function checkRuleNames({ slices, terminal }: Cli, { rule, set = [] }: Flags): Promise<void> {
  const names = [...rule ? [rule] : [], ...set.map((one) => one.split("=")[0]).filter((name) => name.includes("/"))];
  const ids = (await rulesOf(slices)).map(({ rule }) => rule.id);
  for (const name of names.filter((name) => !ids.some((id) => covers(name, id)))) {
    const near = nearestWord(name, ids);
    terminal.warn(`${code(name)} is no built-in rule.${near ? ` Did you mean ${code(near)}?` : ""}`);
  }
}

/** Whether `name` is the rule, or its category. */
function covers(name: string, id: string): boolean {
  return `${id}/`.startsWith(`${name.toLowerCase().replace(/\/\*$/, "")}/`);
}

function* history(cli: Cli, transcripts: string[], since: number, here = false): Generator<PastCall | null> {
  // A resumed or forked session repeats its earlier lines in a new file.
  const seen = new Set<string>();
  for (const [index, transcript] of transcripts.entries()) {
    cli.terminal.progress(`Transcript ${index + 1} of ${transcripts.length}`);
    for (const call of callsIn(transcript)) {
      if (call && here && !`${call.project}/`.startsWith(`${cli.project.root()}/`)) break;
      if (call && (seen.has(rowId(call)) || Date.parse(call.time) < since)) continue;
      if (call) seen.add(rowId(call));
      yield call;
    }
  }
}

async function auditOf(
  cli: Cli,
  calls: Iterable<PastCall | null>,
  options: AuditOptions,
  rule?: string,
): Promise<Audit> {
  const changes = options.change && [];
  const audit: Audit = { transcripts: 0, calls: 0, skipped: 0, passedOnToday: 0, unchecked: 0, stopped: [], changes };
  const isWanted = (verdict: { rule: string }): boolean => !rule || covers(rule, verdict.rule);
  let session: { transcript?: string; judge: Awaited<ReturnType<typeof sessionAuditor>> } | undefined;
  for (const call of calls) {
    audit[call ? "calls" : "skipped"]++;
    if (!call) continue;
    const transcript = call.payload.transcript_path;
    if (!session || session.transcript !== transcript) {
      session = { transcript, judge: await sessionAuditor(cli, call.project, options) };
    }
    const row = await session.judge(call);
    if (row.unchecked) audit.unchecked++;
    else if (row.usedToday && row.verdicts.length === 0) audit.passedOnToday++;
    if (row.after && [...row.verdicts, ...row.after].some(isWanted)) audit.changes!.push(row);
    if (row.verdicts.some(isWanted)) audit.stopped.push({ ...row, verdicts: row.verdicts.filter(isWanted) });
  }
  for (const rows of [audit.stopped, audit.changes]) rows?.sort((a, b) => b.time.localeCompare(a.time));
  return audit;
}

function changeFrom(cli: Cli, { config, set = [] }: Flags): AuditOptions["change"] {
  const read = (source: string, text: string): Layer => {
    const { layer, problems } = parseLayer(source, text, cli.slices);
    if (problems.length > 0) throw new Error(problems[0].replace(" Defaults hold in its place.", ""));
    return layer;
  };
  const file = config === undefined ? undefined : read(config, readNamed(cli, config));
  const layers = set.map((setting) => {
    const [name, level = ""] = setting.split("=");
    return read(`--set ${setting}`, JSON.stringify({ [name.includes("/") ? "rules" : "slices"]: { [name]: level } }));
  });
  if (!file && layers.length === 0) return undefined;
  const merged = (base: Layer, { rules, slices }: Layer): Layer => ({
    ...base,
    rules: { ...base.rules, ...rules },
    slices: { ...base.slices, ...slices },
  });
  return (user) => layers.reduce(merged, file ?? user);
}

async function save(cli: Cli, calls: Iterable<PastCall | null>, flags: Flags): Promise<void> {
  const wanted = new Set(flags.save);
  for (const call of calls) {
    if (!call || !wanted.delete(rowId(call))) continue;
    const source = dryRunSource(cli, call.project, flags.online ?? false);
    const past = await openScope(worldOver(source), cli.slices, call.project);
    const scope = { ...past, world: cli.world };
    const { path, problem } = await capture(call.payload, scope, source, { dir: ownCasesFolder(cli) });
    if (!path) throw new Error(problem);
    cli.terminal.print(`Saved ${printable(shortPath(path, cli.cwd))}`);
    if (problem) cli.terminal.warn(problem);
    if (wanted.size === 0) return;
  }
  throw new Error(`Cannot save ${code([...wanted].join(", "))}: there is no such row.`);
}
