/** A project with its whole history, for reports. */
import type { StorePort } from "../../../kernel/ports/store.ts";
import type { Scope } from "../../../kernel/scope.ts";
import { type History, historyIn, learntIn } from "../history.ts";
import { freshRepo, type Repo, repoIn } from "../repo.ts";
import { activeSessions, lastSeen, openTurnsOf, progressOf } from "../track/open_turn.ts";
import type { Row } from "./sheet.ts";

export interface ProjectHistory extends History {
  id: string;
  /** Its store folder. */
  folder: string;
  name: string;
  repo: Repo | null;
}

function projectIn(store: StorePort, folder: string): ProjectHistory {
  const id = folder.replace("projects/", "");
  const repo = repoIn(store, folder);
  return { id, folder, name: repo?.name ?? id, repo, ...historyIn(store, folder) };
}

export async function currentProject(scope: Scope): Promise<ProjectHistory> {
  const project = projectIn(scope.world.store, await scope.project.folder());
  // A look at a folder where nothing was timed counts no files and leaves no trace.
  if (project.turns.length === 0) return project;
  const repo = await freshRepo(scope);
  return { ...project, name: repo.name, repo };
}

export function allProjects(store: StorePort): ProjectHistory[] {
  return store.list("projects").map((id) => `projects/${id}`)
    .filter((folder) => store.list(folder).includes("eta"))
    .map((folder) => projectIn(store, folder));
}

export function openTurnRows(store: StorePort, folder: string, now: number): Row[] {
  return activeSessions(store, folder).flatMap((session) => [...openTurnsOf(store, session)].reverse()).map((open) => {
    const { left, ...progress } = progressOf(open, now, learntIn(store, folder));
    const { agent_type, category, summary } = open.start.opening;
    return {
      category: agent_type ?? category,
      ...progress,
      silent_seconds: Math.max(0, Math.round((now - lastSeen(open)) / 1000)),
      left_p50_seconds: left?.p50 ?? null,
      left_p80_seconds: left?.p80 ?? null,
      summary,
    };
  });
}
