/** The reports that only read. `claudetto eta` and the `/eta` skill both show them. */
import { join } from "pathe";
import type { Scope } from "../../../kernel/scope.ts";
import { count } from "../../../kernel/text.ts";
import { learntIn, turnsLog } from "../history.ts";
import { MIN_TURNS } from "../limits.ts";
import { tallyOf } from "../model/summary.ts";
import { autoEta } from "../preferences.ts";
import { whyNoLine } from "../prompt/auto_eta.ts";
import { CATEGORIES, isFinished, isMain, type Turn } from "../turn.ts";
import { type LocalTime, localTimeIn } from "./calendar.ts";
import { evaluationOf, evaluationSheets, replay } from "./evaluate.ts";
import { insightsOf } from "./insights.ts";
import { currentProject, openTurnRows, type ProjectHistory } from "./projects.ts";
import type { Row, Sheet } from "./sheet.ts";
import { accuracyRows, hitRate, statsRows, totalsOf } from "./stats.ts";
import { byCategory, workItemsOf } from "./work_items.ts";

/** A report in its two forms. */
export interface Shown {
  json: unknown;
  sheets: Sheet[];
}

export interface Viewing extends ProjectHistory {
  scope: Scope;
  local: LocalTime;
}

export type View = (viewing: Viewing) => Shown;

export const HISTORY_SHOWN = 20;

const NO_TURNS: Sheet = {
  title: "No finished turns are recorded for this project yet.",
  rows: [],
  finding: "`claudetto eta import` learns from your past Claude Code sessions.",
};

export async function viewingOf(scope: Scope): Promise<Viewing> {
  return { ...await currentProject(scope), scope, local: localTimeIn(scope.world.clock.zone()) };
}

function orNoTurns(sheet: Sheet): Sheet[] {
  return [sheet.rows.length > 0 ? sheet : NO_TURNS];
}

/** A turn without what only the estimator reads. */
function published({ features: _, ...turn }: Turn): Omit<Turn, "features"> {
  return turn;
}

function turnRow(turn: Turn, local: LocalTime): Row {
  return {
    started: local(turn.started_at).slice(5),
    category: turn.category,
    seconds: turn.seconds,
    estimate_seconds: turn.estimate?.p50 ?? null,
    tools: turn.tool_calls,
    errors: turn.errors,
    summary: (!turn.reliable ? "[clock] " : isFinished(turn) ? "" : `[${turn.stop_reason}] `) + turn.summary,
  };
}

const now: View = ({ scope: { world }, folder, turns, local }) => {
  const open = openTurnRows(world.store, folder, world.clock.now());
  const session = turns.findLast(isMain)?.session;
  const own = turns.filter((turn) => isMain(turn) && turn.session === session);
  const sheets: Sheet[] = session === undefined ? [] : [
    { title: "Latest session", rows: [totalsOf(own)] },
    { title: "Its latest turns", rows: own.slice(-5).map((turn) => turnRow(turn, local)) },
  ];
  if (open.length > 0) sheets.unshift({ title: "Running now", rows: open });
  return {
    json: { open_turns: open, last_session: session === undefined ? null : { session, ...totalsOf(own) } },
    sheets: sheets.length > 0 ? sheets : [NO_TURNS],
  };
};

export function history({ turns, local }: Viewing, limit = HISTORY_SHOWN): Shown {
  const own = turns.filter(isMain);
  const latest = own.slice(Math.max(0, own.length - limit));
  const title = `Last ${count(latest.length, "turn")} of ${own.length}`;
  return {
    json: latest.map(published),
    sheets: own.length > 0 ? [{ title, rows: latest.map((turn) => turnRow(turn, local)) }] : [NO_TURNS],
  };
}

const stats: View = ({ turns, name }) => {
  const items = workItemsOf(turns);
  const rows = statsRows(items);
  const title = `${count(items.length, "finished work item")} in ${name}`;
  return { json: rows, sheets: orNoTurns({ title, rows, chart: "median_seconds" }) };
};

const recap: View = ({ scope, turns, local }) => {
  const dayOf = (time: string | number): string => local(time).slice(0, 10);
  const today = dayOf(scope.world.clock.now());
  const days = turns.filter(isMain).map((turn) => ({ turn, day: dayOf(turn.started_at) }));
  const day = days.some(({ day }) => day === today) ? today : days.at(-1)?.day;
  if (!day) return { json: null, sheets: [NO_TURNS] };
  const own = days.filter((entry) => entry.day === day).map(({ turn }) => turn);
  const categories = byCategory(own).map(([category, group]) => ({ category, ...totalsOf(group) }));
  const rows = [...categories, { category: "all", ...totalsOf(own) }];
  return {
    json: { day, today: day === today, ...totalsOf(own), categories },
    sheets: [{ title: day === today ? `Today, ${day}` : `Last active day, ${day}`, rows, chart: "work_seconds" }],
  };
};

const inspect: View = ({ scope: { world }, id, name, folder, repo, turns, skipped }) => {
  const file = join(world.env.places().data, `${turnsLog(folder)}.jsonl`);
  const facts = {
    project: name,
    project_id: id,
    history_file: file,
    history_bytes: world.files.stat(file)?.size ?? 0,
    turns: turns.filter(isMain).length,
    subagent_turns: turns.filter((turn) => !isMain(turn)).length,
    imported_turns: turns.filter(({ source }) => source !== "hooks").length,
    unreliable_turns: turns.filter(({ reliable }) => !reliable).length,
    skipped_lines: skipped,
    calibrated: tallyOf(learntIn(world.store, folder), "all").count >= MIN_TURNS,
    file_count: repo?.file_count ?? null,
    loc_bucket: repo?.loc_bucket ?? null,
  };
  const rows = Object.entries(facts).map(([fact, value]) => ({
    fact: fact.replaceAll("_", " "),
    value: String(value ?? "–"),
  }));
  const finding =
    "Of a prompt, only a masked summary and hashes of its words are kept. `history --json` shows the turns.";
  return { json: { ...facts, last_turn: turns.at(-1) ?? null }, sheets: [{ title: "What is stored", rows, finding }] };
};

const auto: View = ({ scope: { world }, folder }) => {
  const setting = autoEta(world.store);
  const learnt = learntIn(world.store, folder);
  const rows = CATEGORIES.filter((category) => learnt.tallies[category]).map((category) => {
    const { count, hits, misses } = tallyOf(learnt, category);
    const line = whyNoLine(learnt, category, setting) ?? "shown";
    return { category, turns: count, hits, misses, hit_rate: hitRate(hits, misses), line };
  });
  const mode = setting === null ? "automatic" : setting ? "on" : "off";
  const title = `Auto-ETA is ${mode}${
    setting === null ? ": on for a category with 10 turns that are not too volatile" : ""
  }`;
  return { json: { mode, categories: rows }, sheets: [{ title, rows }] };
};

const accuracy: View = ({ turns }) => {
  const rows = accuracyRows(turns);
  const finding = rows.length > 0
    ? "A hit ended within the estimate's upper end. About 80% should."
    : "No estimate has been scored yet. `claudetto eta eval` replays imported turns too.";
  return {
    json: rows,
    sheets: [{ title: "Estimates given, against what happened", rows, finding, chart: "hit_rate" }],
  };
};

const insights: View = ({ turns, local }) => {
  const items = workItemsOf(turns);
  const found = insightsOf(items, local);
  const tooFew = { title: `No insight has enough data yet: ${count(items.length, "finished work item")}.`, rows: [] };
  return { json: found, sheets: found.length > 0 ? found : [tooFew] };
};

const evaluation: View = ({ turns }) => {
  const json = evaluationOf(replay(turns));
  return { json, sheets: json.overall.length > 0 ? evaluationSheets(json) : [NO_TURNS] };
};

export const VIEWS = {
  now,
  history,
  stats,
  recap,
  inspect,
  auto,
  accuracy,
  insights,
  eval: evaluation,
} satisfies Record<string, View>;
