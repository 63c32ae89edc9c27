/**
 * `deno task bench [SUITE…] [--runs N] [--data DIR] [--json] [--no-build]`: times each suite's subjects side by side
 * with two floors that are built the same way as the binary.
 */
import { parseArgs } from "node:util";
import { resolve } from "pathe";
import { namesIn } from "../../hooks/adapters/disk.ts";
import { table } from "../../hooks/kernel/table.ts";
import { playground } from "../../testing/playground.ts";
import { build, localTarget } from "../compile.ts";
import { BINARY, ROOT, say } from "../repo.ts";
import { type Figures, measure } from "./measure.ts";
import { type Bench, EMPTY, HARMLESS, PARSE, payloadIn, program, type Subject, type Suite } from "./suite.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "40" },
    data: { type: "string" },
    json: { type: "boolean" },
    "no-build": { type: "boolean" },
  },
});

interface Row extends Figures {
  readonly against: string;
  readonly ratio: number;
  readonly p95Ratio: number;
  readonly memoryRatio: number | null;
  readonly target?: number;
}

async function runSuite(name: string): Promise<Row[]> {
  await using ending = new AsyncDisposableStack();
  const bench: Bench = {
    ground: async (fixture) => ending.use(await playground(fixture)),
    defer: (end) => ending.defer(async () => void await end()),
    data: values.data && resolve(values.data),
  };
  const ground = await bench.ground();
  const stdin = payloadIn(ground, "PreToolUse", { tool_name: "Bash", tool_input: { command: HARMLESS } });
  const suite: Suite = (await import(`./suites/${name}.ts`)).default;
  const subjects: Subject[] = [
    program(EMPTY, ground, [`${ROOT}/dist/floors/empty`], { stdin }),
    program(PARSE, ground, [`${ROOT}/dist/floors/parse`], { stdin }),
    ...await suite(bench),
  ];
  const all = await measure(subjects, Number(values.runs));
  return all.map((figures, i) => {
    const { against = EMPTY, target } = subjects[i];
    const base = all.find(({ name }) => name === against);
    if (!base) throw new Error(`Cannot compare ${figures.name} with ${against}: the suite has no such subject`);
    const memoryRatio = figures.peakKb && base.peakKb && figures.peakKb / base.peakKb;
    return {
      ...figures,
      against,
      target,
      memoryRatio,
      ratio: figures.medianMs / base.medianMs,
      p95Ratio: figures.p95Ms / base.p95Ms,
    };
  });
}

function report(name: string, rows: readonly Row[]): string {
  const times = (ratio: number | null): string => ratio ? `${ratio.toPrecision(3)}x` : "";
  const cells = rows.map((row) => [
    row.name,
    row.medianMs.toFixed(1),
    row.p95Ms.toFixed(1),
    row.peakKb ? (row.peakKb / 1024).toFixed(0) : "",
    ...[row.ratio, row.p95Ratio, row.memoryRatio].map(times),
    row.against,
    row.target === undefined ? "" : `${times(row.target)} ${row.ratio <= row.target ? "met" : "MISSED"}`,
  ]);
  const head = [name, "ms", "p95 ms", "MB", "time", "p95", "memory", "of", "target"];
  return `${table([head, ...cells], { right: [1, 2, 3, 4, 5, 6] })}\n`;
}

const known = namesIn(`${import.meta.dirname}/suites`)!.map((file) => file.replace(/\.ts$/, ""));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`Cannot run the suite ${unknown}: the suites are ${known.join(", ")}`);
if (!values["no-build"]) {
  await build(`${ROOT}/mod.ts`, BINARY, localTarget());
  for (const floor of ["empty", "parse"]) {
    await build(`${import.meta.dirname}/floors/${floor}.ts`, `${ROOT}/dist/floors/${floor}`, localTarget());
  }
}
const results: Record<string, Row[]> = {};
for (const name of positionals.length > 0 ? positionals : known) {
  results[name] = await runSuite(name);
  if (!values.json) say(report(name, results[name]));
}
if (values.json) say(JSON.stringify(results, null, 2));
