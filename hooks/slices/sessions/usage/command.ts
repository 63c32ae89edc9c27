import { resolve } from "pathe";
import { type Cli, command, JSON_FLAG, positive, wholeNumber } from "../../../kernel/command.ts";
import { DEFAULT_RUNS } from "../limits.ts";
import { historyAt } from "./history.ts";
import { usageOf } from "./report.ts";
import { turnCaps } from "./turn_caps.ts";

const DAY_MS = 86_400_000;

export default command({
  details: "Reads Claude Code's transcripts. Costs are API list-price equivalents, not a bill.",
  flags: {
    days: { value: "N", doc: "Count only the last N days (default: every transcript)" },
    root: { value: "DIR", doc: "Where the transcripts are (default: projects/ in Claude Code's config folder)" },
    runs: { value: "N", doc: `How many of the costliest runs to list (default: ${DEFAULT_RUNS})` },
    window: { value: "TOKENS", doc: "The context window (default: the model's)" },
    "agents-dir": { value: "DIR", multiple: true, doc: "More agent files, for their maxTurns" },
    fresh: { doc: "Read every transcript again, whatever the cache holds" },
    ...JSON_FLAG,
  },
  async run(cli, flags): Promise<void> {
    const { claude } = cli.world.env.places();
    const since = cli.world.clock.now() - positive("days", flags.days, Infinity) * DAY_MS;
    const window = positive("window", flags.window, 0) || undefined;
    const runs = wholeNumber("runs", flags.runs, DEFAULT_RUNS);
    const root = flags.root === undefined ? `${claude}/projects` : existing(cli, flags.root);
    const agents = (flags["agents-dir"] ?? []).map((dir) => existing(cli, dir));
    const caps = await turnCaps(cli, [`${claude}/agents`, `${cli.project.root()}/.claude/agents`, ...agents]);
    const scans = cli.world.files.stat(root) ? await historyAt(cli, root, flags.fresh ?? false) : new Map();
    const usage = usageOf(scans, { root, since, runs, window, turnCaps: caps });
    if (flags.json) cli.terminal.json(usage);
    else if (scans.size === 0) cli.terminal.print(`No transcript under ${root}.`);
    else (await import("./print.ts")).printUsage(cli.terminal, usage);
  },
});

function existing({ cwd, world }: Cli, name: string): string {
  const path = resolve(cwd, name);
  if (!world.files.stat(path)) throw new Error(`Cannot read ${name}: there is no such folder`);
  return path;
}
