/** Nine comparisons of a project's finished work. Each stays silent until it has enough data. */
import { exactly, groupBy, mean, median, relativeSpread, rounded, spreadOf, sum } from "../figures.ts";
import type { Turn } from "../turn.ts";
import { type LocalTime, weekOf } from "./calendar.ts";
import { labelOf, percent, type Row, type Sheet } from "./sheet.ts";
import { filesChanged, meanOf, medianSeconds } from "./stats.ts";
import { byCategory, groupsOf, secondsOf } from "./work_items.ts";

export interface Insight extends Sheet {
  kind: string;
}

type Finder = (items: readonly Turn[], local: LocalTime) => Sheet | undefined;

const chart = "median_seconds";

function medianRow(label: string, name: string, group: readonly Turn[]): Row {
  return { [label]: name, count: group.length, median_seconds: medianSeconds(group) };
}

/** "40% longer than", "2.5 times as long as" or, within a tenth, "about as long as". */
function compared(a: number, b: number): string {
  const ratio = Math.max(a, 0.1) / Math.max(b, 0.1);
  if (Math.abs(rounded(ratio - 1, 6)) <= 0.1) return "about as long as";
  if (ratio >= 2) return `${rounded(ratio)} times as long as`;
  return `${percent(Math.abs(ratio - 1))} ${ratio > 1 ? "longer" : "less time"} than`;
}

function mediansCompared(a: readonly Turn[], b: readonly Turn[]): string {
  return compared(medianSeconds(a)!, medianSeconds(b)!);
}

function sessionsOf(items: readonly Turn[]): Turn[][] {
  return [...groupBy(items, ({ session }) => session).values()];
}

function ratio(a: number, b: number): number | null {
  return b > 0 ? rounded(a / b) : null;
}

const errorCost: Finder = (items) => {
  const [failing, clean] = [items.filter(({ errors }) => errors > 0), items.filter(({ errors }) => errors === 0)];
  if (items.length < 10 || failing.length < 3 || clean.length < 3) return;
  return {
    title: "What errors cost",
    rows: [medianRow("turns", "with errors", failing), medianRow("turns", "without", clean)],
    finding: `Work with a failed tool call takes ${mediansCompared(failing, clean)} work without.`,
    chart,
  };
};

const fileWork: Finder = (items) => ({
  title: "Reading and writing, per turn",
  rows: byCategory(items, 5).map(([category, group]) => ({
    category,
    count: group.length,
    mean_reads: meanOf(group, (turn) => turn.files_read),
    mean_edits: meanOf(group, (turn) => turn.files_edited),
    mean_creates: meanOf(group, (turn) => turn.files_created),
    reads_per_write: ratio(sum(group.map((turn) => turn.files_read)), sum(group.map(filesChanged))),
  })),
});

const models: Finder = (items) => {
  const groups = groupsOf(items.filter(({ model }) => model), ({ model }) => model!, 5);
  if (groups.length < 2) return;
  return {
    title: "Models",
    rows: groups.map(([model, group]) => ({
      ...medianRow("model", model, group),
      median_tool_calls: median(group.map((turn) => turn.tool_calls)),
    })),
    finding: "The models may have been given different kinds of work.",
    chart,
  };
};

const fatigue: Finder = (items) => {
  const sessions = sessionsOf(items).filter((session) => session.length >= 3);
  if (sessions.length < 3) return;
  const between = (from: number, to?: number): number[] =>
    secondsOf(sessions.flatMap((session) => session.slice(from, to)));
  const places = [between(0, 1), between(1, 2), between(2, 3), between(3, 4), between(4)];
  return {
    title: "Place in the session",
    rows: places.flatMap((seconds, i) =>
      seconds.length > 0
        ? { place: i < 4 ? `${i + 1}` : "5+", count: seconds.length, mean_seconds: rounded(mean(seconds)) }
        : []
    ),
    finding: `From the third on, a turn takes ${compared(mean(between(2)), mean(places[0]))} the first.`,
    chart: "mean_seconds",
  };
};

const PERIODS = ["morning 6–11", "afternoon 12–17", "evening 18–21", "night 22–5"];

const timeOfDay: Finder = (items, local) => {
  const periods = groupBy(items, ({ started_at }) => {
    const hour = Number(local(started_at).slice(11, 13));
    return PERIODS[hour < 6 || hour >= 22 ? 3 : Math.floor(hour / 6) - 1];
  });
  if (items.length < 15 || periods.size < 2) return;
  const rows = PERIODS.filter((period) => periods.has(period)).map((period) =>
    medianRow("period", period, periods.get(period)!)
  );
  return { title: "Time of day", rows, chart };
};

const switching: Finder = (items) => {
  const pairs = sessionsOf(items).flatMap((session) =>
    session.slice(1).map((turn, i) => ({ turn, earlier: session[i] }))
  );
  const [same, switched] = [true, false].map((wanted) =>
    pairs.filter(({ turn, earlier }) => (turn.category === earlier.category) === wanted).map(({ turn }) => turn)
  );
  if (pairs.length < 10 || same.length < 3 || switched.length < 3) return;
  return {
    title: "Switching between kinds of work",
    rows: [medianRow("after", "the same category", same), medianRow("after", "a switch", switched)],
    finding: `After a switch, a turn takes ${mediansCompared(switched, same)} after the same category.`,
    chart,
  };
};

/** Null when either side never varies. */
function pearson(xs: readonly number[], ys: readonly number[]): number | null {
  const centred = (values: readonly number[], centre = mean(values)): number[] => values.map((value) => value - centre);
  const dot = (a: number[], b: number[]): number => sum(a.map((value, i) => value * b[i]));
  const [dx, dy] = [centred(xs), centred(ys)];
  const scale = Math.sqrt(dot(dx, dx) * dot(dy, dy));
  return scale > 1e-9 ? rounded(dot(dx, dy) / scale, 2) : null;
}

const FACTORS: Readonly<Record<string, (turn: Turn) => number>> = {
  prompt_length: (turn) => turn.prompt_chars,
  tool_calls: (turn) => turn.tool_calls,
  errors: (turn) => turn.errors,
  files_changed: filesChanged,
};

const volatilityCauses: Finder = (items) => {
  const volatility = (group: Turn[]): number => relativeSpread(spreadOf(secondsOf(group)));
  const [worst] = byCategory(items, 10).sort((a, b) => volatility(b[1]) - volatility(a[1]));
  if (!worst) return;
  const [category, group] = worst;
  return {
    title: `What goes with long turns in the most volatile category: ${category}`,
    rows: Object.entries(FACTORS).map(([factor, read]) => ({
      factor: labelOf(factor),
      pearson_r: pearson(group.map(read), secondsOf(group)),
    })),
    finding: `Over ${group.length} turns. 1 is a perfect match with duration, 0 is none.`,
    chart: "pearson_r",
  };
};

const efficiency: Finder = (items) => ({
  title: "Pace, as medians",
  rows: byCategory(items.filter(({ tool_calls }) => tool_calls > 0), 5).map(([category, group]) => {
    const perFile = group.flatMap((turn) => ratio(turn.tool_calls, turn.files_read + filesChanged(turn)) ?? []);
    return {
      category,
      count: group.length,
      seconds_per_call: rounded(median(group.map((turn) => turn.seconds / turn.tool_calls))),
      calls_per_file: perFile.length > 0 ? rounded(median(perFile)) : null,
    };
  }),
});

const trend: Finder = (items, local) => {
  const weeks = [...groupBy(items, ({ started_at }) => weekOf(local(started_at)))].slice(-12);
  if (weeks.length < 4) return;
  const medians = weeks.map(([, group]) => medianSeconds(group)!);
  const half = Math.floor(weeks.length / 2);
  const [earlier, later] = [median(medians.slice(0, half)), median(medians.slice(half))];
  const change = compared(later, earlier);
  return {
    title: "Week by week",
    rows: weeks.map(([week, group]) => medianRow("week", week, group)),
    finding:
      `${change.startsWith("about") ? "Stable" : later > earlier ? "Slower" : "Faster"}: a turn in the later weeks ` +
      `takes ${change} in the earlier ones (${exactly(later)} against ${exactly(earlier)}).`,
    chart,
  };
};

const FINDERS: Readonly<Record<string, Finder>> = {
  error_cost: errorCost,
  file_work: fileWork,
  models,
  fatigue,
  time_of_day: timeOfDay,
  switching,
  volatility_causes: volatilityCauses,
  efficiency,
  trend,
};

/** `items` are finished work items, in order of start. */
export function insightsOf(items: readonly Turn[], local: LocalTime): Insight[] {
  return Object.entries(FINDERS).flatMap(([kind, find]) => {
    const sheet = find(items, local);
    return sheet?.rows.length ? { kind, ...sheet } : [];
  });
}
