import { resolve } from "pathe";
import { type Cli, command, JSON_FLAG, UsageError } from "../../../kernel/command.ts";
import { findClaim } from "../claims/detector.ts";
import { groupBy } from "../figures.ts";
import { MAX_INPUT_BYTES } from "../limits.ts";
import { HOW_TO_READ_SCORES, scoreOf } from "../reports/evaluate.ts";
import { messagesIn, predictionsFor, samplesIn } from "../reports/samples.ts";
import type { Sheet } from "../reports/sheet.ts";
import { hitRate } from "../reports/stats.ts";
import { viewingOf, VIEWS } from "../reports/views.ts";
import { show } from "./show.ts";

interface Outcome {
  predictions: object[];
  scores: Sheet;
}

function evaluateTurns(text: string, file: string): Outcome {
  const samples = samplesIn(text, file);
  const predictions = predictionsFor(samples);
  const trials = samples.map(({ project, turn }, i) => ({ project, actual: turn.seconds, ...predictions[i] }));
  const projects = [...groupBy(trials, ({ project }) => project)];
  const rows = [...projects.length > 1 ? [["all", trials] as const] : [], ...projects]
    .map(([project, own]) => ({ project, ...scoreOf(own) }));
  return {
    predictions,
    scores: { title: "Estimates from each project's earlier turns", rows, finding: HOW_TO_READ_SCORES },
  };
}

function evaluateClaims(text: string, file: string): Outcome {
  const labels = messagesIn(text, file);
  const predictions = labels.map(({ text }) => ({ claim_seconds: findClaim(text)?.seconds ?? null }));
  const [claims, found] = [labels, predictions].map((rows) => rows.filter((row) => row.claim_seconds !== null).length);
  const right =
    labels.filter(({ claim_seconds }, i) => claim_seconds !== null && claim_seconds === predictions[i].claim_seconds)
      .length;
  const rates = { precision_rate: hitRate(right, found - right), recall_rate: hitRate(right, claims - right) };
  const rows = [{ messages: labels.length, claims, found, ...rates }];
  return {
    predictions,
    scores: { title: "Time claims", rows, finding: "A find is right only with the labelled number of seconds." },
  };
}

function read({ world: { files }, cwd }: Cli, file: string): string {
  const path = resolve(cwd, file);
  const text = files.read(path, MAX_INPUT_BYTES);
  if (text !== null) return text;
  const kind = files.stat(path)?.kind;
  const why = !kind
    ? "there is no such file"
    : kind === "file"
    ? `it is over ${MAX_INPUT_BYTES / 1e6} MB`
    : "it is no regular file";
  throw new Error(`Cannot read ${file}: ${why}`);
}

export default command({
  details: "Without a file, it replays this project's history. A file holds one JSON object a line:\n" +
    "  --turns   {project, session, started_at, prompt, model, seconds, tool_calls}\n" +
    "  --claims  {text, claim_seconds}",
  flags: {
    turns: { doc: "Estimate each turn of this file from its project's earlier ones", value: "FILE" },
    claims: { doc: "Look for a time claim in each message of this file", value: "FILE" },
    predictions: { doc: "Print one JSON answer for each line of the file, not the scores" },
    ...JSON_FLAG,
  },
  async run(cli, { turns, claims, predictions, json }) {
    const file = turns ?? claims;
    if (turns !== undefined && claims !== undefined) throw new UsageError("Cannot use --turns and --claims together");
    if (file === undefined && predictions) throw new UsageError("Cannot print predictions without --turns or --claims");
    if (file === undefined) return show(cli, VIEWS.eval(await viewingOf(cli)), json);
    const outcome = (turns === undefined ? evaluateClaims : evaluateTurns)(read(cli, file), file);
    if (outcome.predictions.length === 0) throw new Error(`Cannot evaluate ${file}: it is empty`);
    if (predictions) cli.terminal.print(outcome.predictions.map((answer) => JSON.stringify(answer)).join("\n"));
    else show(cli, { json: outcome.scores.rows, sheets: [outcome.scores] }, json);
  },
});
