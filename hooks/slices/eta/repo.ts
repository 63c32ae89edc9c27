/** What is known of a project apart from its turns: its name and size. */
import { basename } from "pathe";
import type { StorePort } from "../../kernel/ports/store.ts";
import type { Scope } from "../../kernel/scope.ts";
import { MAX_REPO_FILES, REPO_METRICS_KEPT_MS } from "./limits.ts";
import { REPO_SIZES, type RepoSize } from "./ports.ts";

export const SIZES = ["tiny", "small", "medium", "large", "huge"] as const;
export type Size = (typeof SIZES)[number];

export interface Repo {
  name: string;
  file_count: number | null;
  file_count_bucket: Size | null;
  loc_bucket: Size | null;
  /** When the files were counted; 0 for figures that came with an import. */
  measured_at: number;
}

const BYTES_PER_LINE = 40;

function sizeOf(amount: number, limits: readonly number[]): Size {
  return SIZES[limits.filter((limit) => amount >= limit).length];
}

function repoFrom(name: string, { files, textBytes }: RepoSize, now: number): Repo {
  return {
    name,
    file_count: files,
    file_count_bucket: sizeOf(files, [50, 500, 5_000, 20_000]),
    loc_bucket: sizeOf(textBytes / BYTES_PER_LINE, [1_000, 10_000, 50_000, 200_000]),
    measured_at: now,
  };
}

export function repoIn(store: StorePort, folder: string): Repo | null {
  return store.get<Repo>(`${folder}/eta/repo`);
}

export function saveRepo(store: StorePort, folder: string, repo: Repo): void {
  store.put(`${folder}/eta/repo`, repo);
}

/** The current project, counted again if its figures are a day old. */
export async function freshRepo({ world, project }: Scope): Promise<Repo> {
  const folder = await project.folder();
  const now = world.clock.now();
  const known = repoIn(world.store, folder);
  if (known && Math.abs(now - known.measured_at) < REPO_METRICS_KEPT_MS) return known;
  const name = basename(world.files.checkout(project.dir())?.main ?? project.dir());
  const repo = repoFrom(name, await world.use(REPO_SIZES).measure(project.root(), MAX_REPO_FILES), now);
  saveRepo(world.store, folder, repo);
  return repo;
}

export async function refreshRepo(scope: Scope): Promise<void> {
  await freshRepo(scope);
}
