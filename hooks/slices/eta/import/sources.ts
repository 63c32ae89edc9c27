/** Finds what a folder holds to import, and which project each part belongs to. It only reads. */
import { basename, join } from "pathe";
import { allLines } from "../../../adapters/lines.ts";
import { projectFolderName } from "../../../adapters/transcript_files.ts";
import type { Scope } from "../../../kernel/scope.ts";
import { type Fields, parseFields, textOf } from "../../../kernel/values.ts";
import { MAX_INPUT_BYTES } from "../limits.ts";
import type { Repo } from "../repo.ts";
import type { Turn } from "../turn.ts";
import { repoFromRecord, slugOf, turnFromRecord } from "./claude_eta.ts";
import { turnsInTranscript } from "./transcript.ts";

/** The turns of one file. */
export interface Batch {
  path: string;
  /** The id of its project, or null when that cannot be told. */
  project: string | null;
  repo: Repo;
  turns: Turn[];
  /** Lines and records that were torn, or had no duration. */
  skipped: number;
}

const PROJECT_ID = /^[0-9a-f]{16}$/;

function namesIn({ world }: Scope, dir: string, ending = ""): string[] {
  return (world.files.list(dir) ?? []).filter((name) => name.endsWith(ending));
}

export function jsonIn({ world }: Scope, path: string): Fields | null {
  return parseFields(world.files.read(path, MAX_INPUT_BYTES) ?? "");
}

function turnsOf(records: readonly unknown[]): Pick<Batch, "turns" | "skipped"> {
  const turns = records.flatMap((record) => turnFromRecord(record) ?? []);
  return { turns, skipped: records.length - turns.length };
}

/** Claude Code's transcripts, and each place where claude-eta may have kept its data. */
export function defaultFolders(scope: Scope): string[] {
  const { claude } = scope.world.env.places();
  const data = join(claude, "plugins/data");
  const plugins = namesIn(scope, data).filter((name) => name.startsWith("claude-eta")).map((name) => join(data, name));
  return [join(claude, "projects"), ...plugins, join(claude, "plugins/claude-eta")];
}

/** A file's lines, with a last one that has no newline. A file that may not be read counts as one torn line. */
function* linesOf(path: string): Generator<string> {
  try {
    yield* allLines(path);
  } catch {
    yield "";
  }
}

/** `dir` may be Claude Code's config folder, its `projects` folder, or one project's folder in that. */
export async function* transcriptsIn(scope: Scope, dir: string): AsyncGenerator<Batch> {
  const { files } = scope.world;
  const top = files.stat(join(dir, "projects")) ? join(dir, "projects") : dir;
  const here = scope.project.dir();
  for (const folder of [top, ...namesIn(scope, top).map((name) => join(top, name))]) {
    for (const name of namesIn(scope, folder, ".jsonl")) {
      const path = join(folder, name);
      const { cwd, turns, skipped } = turnsInTranscript(linesOf(path), basename(name, ".jsonl"));
      // Claude Code names a project's folder after its path, which cannot be read back, only recognised.
      const home = cwd ?? (basename(folder) === projectFolderName(here) ? here : null);
      const repo = repoFromRecord({}, basename(home === null ? folder : files.checkout(home)?.main ?? home));
      yield { path, project: home && await files.projectId(home), repo, turns, skipped };
    }
  }
}

function metasIn(scope: Scope, dir: string): { id: string; meta: Fields }[] {
  return namesIn(scope, join(dir, "projects")).filter((id) => PROJECT_ID.test(id))
    .map((id) => ({ id, meta: jsonIn(scope, join(dir, "projects", id, "meta.json")) ?? {} }));
}

export function* version2In(scope: Scope, dir: string): Generator<Batch> {
  for (const { id, meta } of metasIn(scope, dir)) {
    const folder = join(dir, "projects", id, "completed");
    for (const name of namesIn(scope, folder, ".jsonl")) {
      const path = join(folder, name);
      const records = Array.from(linesOf(path), parseFields);
      const title = textOf(meta.display_name ?? records[0]?.project_display_name) ?? id;
      yield { path, project: id, repo: repoFromRecord(meta, title), ...turnsOf(records) };
    }
  }
}

/** A v1 file names its project only by a slug, which a v2 project in any of `dirs`, or the current one, may match. */
export async function* version1In(scope: Scope, dirs: readonly string[]): AsyncGenerator<Batch> {
  const { world: { files }, project } = scope;
  const here = await files.projectId(project.dir());
  const projects = new Map<unknown, string>([
    ...[project.dir(), project.root()].map((dir) => [slugOf(basename(dir)), here] as const),
    ...dirs.flatMap((dir) => metasIn(scope, dir)).map(({ id, meta }) => [meta.legacy_slug, id] as const),
  ]);
  for (const dir of dirs) {
    for (const name of namesIn(scope, join(dir, "data"), ".json").filter((name) => !name.startsWith("_"))) {
      const [path, slug] = [join(dir, "data", name), basename(name, ".json")];
      const file = jsonIn(scope, path) ?? {};
      const repo = repoFromRecord(file, textOf(file.project) ?? slug);
      yield {
        path,
        project: projects.get(slug) ?? null,
        repo,
        ...turnsOf(Array.isArray(file.tasks) ? file.tasks : [null]),
      };
    }
  }
}
