/** The HTML report's plots, as inline SVG. Only numbers and our own words go into them. */
import { groupBy, median, quantile, roughly, rounded } from "../figures.ts";
import type { Turn } from "../turn.ts";
import type { Trial } from "./evaluate.ts";
import { percent } from "./sheet.ts";
import { byCategory, secondsOf } from "./work_items.ts";

const [WIDTH, HEIGHT] = [480, 300];
const [LEFT, RIGHT, TOP, BOTTOM] = [64, WIDTH - 16, 12, HEIGHT - 44];
const TIME_TICKS = [1, 10, 60, 600, 3600, 36_000];
/** More points would only make the page heavy. */
const MOST_POINTS = 1500;

interface Axis {
  title: string;
  at(value: number): number;
  ticks: [position: number, label: string][];
}

function tag(name: string, attributes: Record<string, string | number>, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    ` ${key}="${typeof value === "number" ? rounded(value) : value}"`
  );
  return `<${name}${written.join("")}>${content}</${name}>`;
}

function linearAxis(
  title: string,
  most: number,
  [from, to]: number[],
  values: number[],
  label: (value: number) => string,
): Axis {
  const at = (value: number): number => from + (to - from) * value / most;
  return { title, at, ticks: values.map((value) => [at(value), label(value)]) };
}

/** Durations span four orders of magnitude, so they go on a logarithmic scale. */
function timeAxis(title: string, seconds: readonly number[], ends: number[]): Axis {
  const most = Math.max(60, quantile(seconds, 1)) * 1.3;
  const log = (value: number): number => Math.log(Math.max(1, value));
  const ticks = TIME_TICKS.filter((tick) => tick <= most);
  const label = (value: number): string => value === 60 ? "1m" : value === 3600 ? "1h" : roughly(value);
  const { at } = linearAxis(title, log(most), ends, [], String);
  return { title, at: (value) => at(log(value)), ticks: ticks.map((tick) => [at(log(tick)), label(tick)]) };
}

function countAxis(title: string, most: number, ends: number[]): Axis {
  const step = [1, 2, 5, 10].map((lead) => lead * 10 ** Math.floor(Math.log10(Math.max(1, most / 5)))).find((step) =>
    most / step <= 5
  )!;
  const values = Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
  return linearAxis(title, most, ends, values, (value) => value.toLocaleString("en-US"));
}

function plot(description: string, x: Axis, y: Omit<Axis, "at">, marks: string[]): string {
  return tag(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    [
      ...x.ticks.map(([at, label]) =>
        tag("line", { class: "grid", x1: at, x2: at, y1: TOP, y2: BOTTOM }) +
        tag("text", { x: at, y: BOTTOM + 16 }, label)
      ),
      ...y.ticks.map(([at, label]) =>
        tag("line", { class: "grid", x1: LEFT, x2: RIGHT, y1: at, y2: at }) +
        tag("text", { class: "end", x: LEFT - 6, y: at + 4 }, label)
      ),
      tag("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 6 }, x.title),
      tag("text", { transform: `translate(14 ${(TOP + BOTTOM) / 2}) rotate(-90)` }, y.title),
      ...marks,
    ].join(""),
  );
}

export function histogram(items: readonly Turn[]): string {
  const seconds = secondsOf(items);
  const x = timeAxis("duration", seconds, [LEFT, RIGHT]);
  const width = (RIGHT - LEFT) / 25;
  const bins = [...groupBy(seconds, (value) => Math.floor((x.at(value) - LEFT) / width))];
  const y = countAxis("work items", Math.max(...bins.map(([, bin]) => bin.length)), [BOTTOM, TOP]);
  const middle = x.at(median(seconds));
  return plot("Histogram of durations", x, y, [
    ...bins.map(([index, { length }]) =>
      tag("rect", {
        class: "bar",
        x: LEFT + index * width,
        y: y.at(length),
        width: width - 1,
        height: BOTTOM - y.at(length),
      })
    ),
    tag("line", { class: "ideal", x1: middle, x2: middle, y1: TOP, y2: BOTTOM }),
  ]);
}

export function boxes(items: readonly Turn[]): string {
  const x = timeAxis("duration", secondsOf(items), [LEFT, RIGHT]);
  const groups = byCategory(items);
  const rowAt = (row: number): number => TOP + (BOTTOM - TOP) * (row + 0.5) / groups.length;
  const marks = groups.flatMap(([, group], row) => {
    const [p10, p25, p50, p75, p90] = [0.1, 0.25, 0.5, 0.75, 0.9].map((q) => x.at(quantile(secondsOf(group), q)));
    const y = rowAt(row);
    return [
      tag("line", { class: "line", x1: p10, x2: p90, y1: y, y2: y }),
      tag("rect", { class: "bar", x: p25, y: y - 7, width: p75 - p25, height: 14, rx: 2 }),
      tag("line", { class: "mark", x1: p50, x2: p50, y1: y - 9, y2: y + 9 }),
    ];
  });
  return plot(
    "Durations by category",
    x,
    { title: "", ticks: groups.map(([category], row) => [rowAt(row), category]) },
    marks,
  );
}

export function scatter(trials: readonly Trial[]): string {
  const shown = trials.slice(-MOST_POINTS);
  const all = shown.flatMap(({ p50, actual }) => [p50, actual]);
  const [x, y] = [timeAxis("estimated median", all, [LEFT, RIGHT]), timeAxis("actual", all, [BOTTOM, TOP])];
  return plot("Actual against estimated durations", x, y, [
    ...shown.map(({ p50, p80, actual }) =>
      tag("circle", {
        class: actual <= p80 ? "hit" : "miss",
        cx: x.at(p50),
        cy: y.at(actual),
        r: shown.length > 200 ? 2 : 3.5,
      })
    ),
    tag("line", { class: "ideal", x1: LEFT, y1: BOTTOM, x2: RIGHT, y2: TOP }),
  ]);
}

/** The share of the last hundred turns that ended within each of the two bounds. */
export function calibration(trials: readonly Trial[]): string {
  const x = countAxis("turns so far", trials.length, [LEFT, RIGHT]);
  const y = linearAxis("ended within the bound", 1, [BOTTOM, TOP], [0, 0.25, 0.5, 0.8, 1], percent);
  const steps = Math.min(trials.length, 120);
  const ends = Array.from({ length: steps }, (_, i) => Math.round((i + 1) * trials.length / steps));
  const marks = ([["p50", 0.5, "line"], ["p80", 0.8, "mark"]] as const).flatMap(([bound, ideal, style]) => {
    const points = ends.map((end) => {
      const window = trials.slice(Math.max(0, end - 100), end);
      return `${rounded(x.at(end))},${
        rounded(y.at(window.filter((trial) => trial.actual <= trial[bound]).length / window.length))
      }`;
    });
    return [
      tag("line", { class: "ideal", x1: LEFT, x2: RIGHT, y1: y.at(ideal), y2: y.at(ideal) }),
      tag("polyline", { class: style, points: points.join(" ") }),
    ];
  });
  return plot("Calibration over time", x, y, marks);
}
