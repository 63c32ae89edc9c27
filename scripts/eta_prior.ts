/**
 * `deno run -A scripts/eta_prior.ts TURNS [--hold-out]` fits the estimator's prior to a file of turns and prints it.
 * With `--hold-out` it prints each turn's estimate instead, starting from a prior that never saw that turn's project.
 */
import { groupBy, rounded } from "../hooks/slices/eta/figures.ts";
import { type Sample, samplesIn } from "../hooks/slices/eta/reports/samples.ts";
import { PRIOR, type Prior } from "../hooks/slices/eta/model/prior.ts";
import { emptyModel, learn, logDuration, namedInputs, predict } from "../hooks/slices/eta/model/regression.ts";
import type { Estimate } from "../hooks/slices/eta/turn.ts";

/** Strong, since a prior must carry over to other people's projects. */
const RIDGE = 150;
const HUBER = 0.8;
const SWEEPS = 60;

/** A robust ridge regression on the named inputs, by coordinate descent. */
function fitPrior(samples: readonly Sample[]): Prior {
  const rows = [...groupBy(samples, ({ project }) => project).values()].flatMap((turns) => {
    const model = emptyModel();
    return turns.map(({ turn }) => {
      const inputs = namedInputs(model, turn);
      learn(model, turn, true);
      return { inputs, error: logDuration(turn.seconds) };
    });
  });
  const prior = Object.fromEntries(Object.keys(PRIOR).map((name) => [name, 0]));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const name in prior) {
      const used = rows.filter(({ inputs }) => inputs[name]);
      let [slope, curve] = [-RIDGE * prior[name], RIDGE];
      for (const { inputs, error } of used) {
        const weight = inputs[name] / Math.max(1, Math.abs(error) / HUBER);
        slope += weight * error;
        curve += weight * inputs[name];
      }
      prior[name] += slope / curve;
      for (const row of used) row.error -= slope / curve * row.inputs[name];
    }
  }
  return Object.fromEntries(Object.entries(prior).map(([name, weight]) => [name, rounded(weight, 2) + 0]));
}

function heldOut(samples: readonly Sample[]): Estimate[] {
  const projects = new Map([...new Set(samples.map(({ project }) => project))].map((name) => [
    name,
    { model: emptyModel(), prior: fitPrior(samples.filter(({ project }) => project !== name)) },
  ]));
  return samples.map(({ project, turn }) => {
    const { model, prior } = projects.get(project)!;
    const estimate = predict(model, turn, prior);
    learn(model, turn, true, prior);
    return estimate;
  });
}

const [file, flag] = Deno.args;
if (!file) throw new Error("Cannot fit a prior without a file of turns");
const samples = samplesIn(Deno.readTextFileSync(file), file);
const lines = flag === "--hold-out" ? heldOut(samples) : [fitPrior(samples)];
// deno-lint-ignore no-console
console.log(lines.map((line) => JSON.stringify(line)).join("\n"));
