import { join, resolve } from "pathe";
import { projectFolderName } from "../../../adapters/transcript_files.ts";
import { type Cli, command, JSON_FLAG, UsageError, wholeNumber } from "../../../kernel/command.ts";
import { whole } from "../figures.ts";
import { printComparison, printStartCost } from "./print.ts";
import { compare, type FirstRequest, startCostOf } from "./report.ts";

interface Bounds {
  readonly tokens: number;
  readonly most: number;
  readonly least: number;
}

export default command({
  operands: "[FILE | --compare BASE OTHER]",
  details: "FILE is a transcript. The default is this folder's newest. The bounds apply to FILE, or to OTHER.",
  flags: {
    compare: { doc: "Show OTHER minus BASE, by source" },
    bound: { value: "N", doc: "Exit 1 if the first request has more than N tokens" },
    "text-max": { value: "N", doc: "Exit 1 if its text has more than N bytes" },
    "text-min": { value: "N", doc: "Say so if its text has fewer than N bytes" },
    ...JSON_FLAG,
  },
  run(cli, flags, operands): number {
    const bounds = {
      tokens: wholeNumber("bound", flags.bound, Infinity),
      most: wholeNumber("text-max", flags["text-max"], Infinity),
      least: wholeNumber("text-min", flags["text-min"], 0),
    };
    if (flags.compare ? operands.length !== 2 : operands.length > 1) {
      throw new UsageError("Cannot measure: name one transcript, or two with --compare.");
    }
    const [one, other] = (operands.length > 0 ? operands.map((name) => named(cli, name)) : [newest(cli)]).map(
      startCostOf,
    );
    if (flags.json) cli.terminal.json(other ? compare(one, other) : one);
    else if (other) printComparison(cli.terminal, compare(one, other));
    else printStartCost(cli.terminal, one);
    return withinBounds(cli, (other ?? one).firstRequest, bounds) ? 0 : 1;
  },
});

function named({ cwd, world }: Cli, name: string): string {
  const path = resolve(cwd, name);
  if (world.files.stat(path)?.kind !== "file") throw new Error(`Cannot read ${name}: there is no such file`);
  return path;
}

/** The working folder's newest main transcript, or else the project's. */
function newest({ cwd, project, world: { env, files } }: Cli): string {
  const projects = `${env.places().claude}/projects`;
  for (const dir of new Set([cwd, project.dir(), project.root()])) {
    const wanted = projectFolderName(files.realPath(dir));
    const [found] = (files.list(projects) ?? []).filter((name) => projectFolderName(name) === wanted)
      .flatMap((folder) => (files.list(join(projects, folder)) ?? []).map((name) => join(projects, folder, name)))
      .filter((path) => /\/(?!agent-)[^/]+\.jsonl$/.test(path))
      .map((path) => ({ path, time: files.stat(path)?.mtimeMs ?? 0 })).sort((a, b) => b.time - a.time);
    if (found) return found.path;
  }
  throw new Error(`Cannot find a transcript of ${cwd} under ${projects}. Name one, or start a session here first.`);
}

function withinBounds({ terminal }: Cli, request: FirstRequest | null, { tokens, most, least }: Bounds): boolean {
  if (!request) {
    if (tokens === Infinity && most === Infinity) return true;
    throw new Error("Cannot check the bound: the transcript holds no model call");
  }
  const text = `The first request's text has ${whole(request.bytes)} bytes`;
  const faults = [
    request.tokens > tokens && `The first request has ${whole(request.tokens)} tokens, above --bound ${tokens}.`,
    request.bytes > most && `${text}, above --text-max ${most}.`,
  ].filter((fault) => fault !== false);
  faults.forEach((fault) => terminal.warn(fault));
  if (request.bytes < least) terminal.warn(`${text}, below --text-min ${least}. Check that everything loaded.`);
  return faults.length === 0;
}
