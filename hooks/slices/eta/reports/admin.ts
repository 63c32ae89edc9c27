/** The state of ETA over all projects, in one object. It holds project names, but no prompts. */
import type { World } from "../../../kernel/world.ts";
import type { Fields } from "../../../kernel/values.ts";
import { groupBy, quantile, rounded } from "../figures.ts";
import { isMain, type Turn } from "../turn.ts";
import { localTimeIn, weekOf } from "./calendar.ts";
import { evaluationOf, replay } from "./evaluate.ts";
import { insightsOf } from "./insights.ts";
import { allProjects, openTurnRows, type ProjectHistory } from "./projects.ts";
import { accuracyRows, medianSeconds, totalsOf } from "./stats.ts";
import { groupsOf, workItemsOf } from "./work_items.ts";

const IDLE_MS = 72 * 3_600_000;

function countsBy(turns: readonly Turn[], keyOf: (turn: Turn) => string): Record<string, number> {
  return Object.fromEntries([...groupBy(turns, keyOf)].map(([key, group]) => [key, group.length]));
}

function named({ name, id }: ProjectHistory): Fields {
  return { project: name, project_id: id };
}

function countAndMedian(turns: readonly Turn[]): Fields {
  return { count: turns.length, median_seconds: medianSeconds(turns.filter(({ reliable }) => reliable)) };
}

/** `supabase` is the section on the community server, which the caller asks. */
export function adminExport({ store, clock }: World, supabase: Fields): Fields {
  const now = clock.now();
  const local = localTimeIn(clock.zone());
  const projects = allProjects(store);
  const turns = projects.flatMap(({ turns }) => turns).sort((a, b) =>
    Date.parse(a.started_at) - Date.parse(b.started_at)
  );
  const [main, subagents] = [turns.filter(isMain), turns.filter((turn) => !isMain(turn))];
  const accuracy = projects.flatMap((project) =>
    accuracyRows(project.turns).map((row) => ({ ...named(project), ...row }))
  );
  const tails = main.flatMap(({ tail_seconds }) => tail_seconds ?? []);
  const tail = (q: number): number | null => tails.length > 0 ? rounded(quantile(tails, q)) : null;
  return {
    health: {
      exported_at: new Date(now).toISOString(),
      first_use: turns[0]?.started_at ?? null,
      projects: projects.length,
      totals: totalsOf(main),
      open_turns: projects.flatMap((project) =>
        openTurnRows(store, project.folder, now).map(({ summary: _, ...row }) => ({ ...named(project), ...row }))
      ),
      stop_reasons: countsBy(turns, ({ stop_reason }) => stop_reason),
      idle_projects: projects.flatMap((project) => {
        const last_turn_at = project.turns.at(-1)?.ended_at;
        return last_turn_at && now - Date.parse(last_turn_at) > IDLE_MS ? { ...named(project), last_turn_at } : [];
      }),
    },
    eta_accuracy: {
      by_category: accuracyRows(turns),
      by_project: accuracy,
      muted: accuracy.filter(({ muted }) => muted),
    },
    data_quality: {
      by_project: projects.map((project) => ({
        ...named(project),
        turns: project.turns.filter(isMain).length,
        unreliable_turns: project.turns.filter(({ reliable }) => !reliable).length,
        skipped_lines: project.skipped,
      })),
      by_week: countsBy(main, ({ started_at }) => weekOf(local(started_at))),
      by_category: countsBy(main, ({ category }) => category),
      after_last_tool_call: { count: tails.length, median_seconds: tail(0.5), p90_seconds: tail(0.9) },
    },
    supabase,
    predictor_eval: evaluationOf(projects.flatMap(({ turns }) => replay(turns))),
    insights: insightsOf(workItemsOf(turns), local),
    subagents: {
      ...countAndMedian(subagents),
      main: countAndMedian(main),
      by_type: groupsOf(subagents, ({ agent_type }) => agent_type!)
        .map(([agent_type, group]) => ({ agent_type, ...countAndMedian(group) })),
    },
  };
}
