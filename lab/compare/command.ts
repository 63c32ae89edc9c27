import { join, resolve } from "pathe";
import { type Cli, command, JSON_FLAG, UsageError } from "../../hooks/kernel/command.ts";
import { table } from "../../hooks/kernel/table.ts";
import { oneLine } from "../../hooks/kernel/text.ts";
import { CLAUDE_FLAG, findClaude } from "../inputs.ts";
import { runAttached } from "../attached.ts";

/** The part of `claude plugin eval --json` that is read. */
interface EvalResult {
  costUsd: number;
  partial: boolean;
  cases: { name: string; aggregates: { score: number } }[];
  aggregates: { overallScore: number; meanDelta?: number };
}

interface Side {
  folder: string;
  exitCode: number;
  result: EvalResult | null;
}

/** Each is added unless the user gives it. A score is to be compared, so no threshold fails it. */
const DEFAULTS = { "--max-cost-usd": "5", "--ablation": "with-without", "--threshold": "0" };

export default command({
  operands: "A B [options of claude plugin eval…]",
  details: "Runs each plugin's evals with and without the plugin. This calls the model and costs money: at most " +
    "about $5 a plugin, unless you give --max-cost-usd.",
  flags: { ...CLAUDE_FLAG, ...JSON_FLAG },
  passesFlags: true,
  async run(cli, flags, [a, b, ...given]): Promise<number> {
    if (!b) throw new UsageError("Cannot compare: name two plugin folders");
    const missing = [a, b].find((folder) => cli.world.files.stat(resolve(cli.cwd, folder))?.kind !== "folder");
    if (missing) throw new UsageError(`Cannot compare ${missing}: it is not a folder`);
    const claude = findClaude(cli, flags.claude);
    const isGiven = (flag: string): boolean => given.some((word) => word.split("=")[0] === flag);
    const options = [...Object.entries(DEFAULTS).filter(([flag]) => !isGiven(flag)).flat(), ...given];

    const sides: Side[] = [];
    for (const folder of [a, b]) sides.push(await evaluate(cli, claude, folder, options, flags.json));
    const { better, verdict } = judge(sides);
    if (flags.json) cli.terminal.json({ better, verdict, a: sides[0], b: sides[1] });
    else cli.terminal.print(`\n${describe(sides)}\n\n${verdict}`);
    return sides.every(({ exitCode }) => exitCode === 0) ? 0 : 1;
  },
});

async function evaluate(cli: Cli, claude: string, folder: string, options: string[], quiet = false): Promise<Side> {
  cli.terminal.warn(`Evaluating ${oneLine(folder)}`);
  const dir = await Deno.makeTempDir({ prefix: "claudetto-compare-" });
  try {
    const file = join(dir, "result.json");
    const args = ["plugin", "eval", resolve(cli.cwd, folder), "--json", file, ...options];
    const launch = { program: claude, args, cwd: cli.cwd, env: cli.host.environment() };
    const exitCode = await runAttached(launch, quiet ? "null" : "inherit");
    return { folder, exitCode, result: JSON.parse(cli.world.files.read(file, Infinity) ?? "null") };
  } finally {
    await Deno.remove(dir, { recursive: true });
  }
}

function judge(sides: Side[]): { better: string | null; verdict: string } {
  const unfinished = sides.find(({ result }) => !result || result.partial);
  if (unfinished) {
    return { better: null, verdict: `No verdict: the run of ${oneLine(unfinished.folder)} did not finish.` };
  }
  const [a, b] = sides.map(({ result }) => result!.aggregates.overallScore);
  const [casesA, casesB] = sides.map(({ result }) => result!.cases.map(({ name }) => name).sort().join("\n"));
  const caveat = casesA === casesB ? "" : " Their eval cases differ, so the scores say little.";
  if (Math.abs(a - b) < 0.005) return { better: null, verdict: `A tie, at ${score(a)}.${caveat}` };
  const better = sides[a > b ? 0 : 1].folder;
  const figures = `${score(Math.max(a, b))} against ${score(Math.min(a, b))}`;
  return { better, verdict: `${oneLine(better)} scored better: ${figures}.${caveat}` };
}

function describe(sides: Side[]): string {
  const row = (name: string, cell: (result: EvalResult) => string): string[] => [
    oneLine(name),
    ...sides.map(({ result }) => result ? cell(result) : "-"),
  ];
  const cases = new Set(sides.flatMap(({ result }) => result?.cases.map(({ name }) => name) ?? []));
  return table([
    ["", ...sides.map(({ folder }) => oneLine(folder, 40))],
    ...[...cases].map((name) => row(name, (r) => score(r.cases.find((one) => one.name === name)?.aggregates.score))),
    row("Score", ({ aggregates }) => score(aggregates.overallScore)),
    row("Gain over no plugin", ({ aggregates }) => score(aggregates.meanDelta)),
    row("Cost", ({ costUsd }) => `$${costUsd.toFixed(2)}`),
  ], { right: [1, 2] });
}

function score(value: number | undefined): string {
  return value?.toFixed(2) ?? "-";
}
