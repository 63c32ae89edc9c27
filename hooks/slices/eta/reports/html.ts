/** One page that needs no script, font or network. */
import { exactly, sum } from "../figures.ts";
import { evaluationOf, evaluationSheets, replay, scoreOf } from "./evaluate.ts";
import { insightsOf } from "./insights.ts";
import { boxes, calibration, histogram, scatter } from "./plots.ts";
import { barLabel, barShares, cellText, isNumeric, labelOf, percent, type Sheet } from "./sheet.ts";
import { medianSeconds, statsRows } from "./stats.ts";
import type { Viewing } from "./views.ts";
import { secondsOf, workItemsOf } from "./work_items.ts";

const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --soft: #5d6778; --rule: #e3e6ec;
  --main: #3b78c9; --warm: #d2691e }
@media (prefers-color-scheme: dark) { :root { --page: #12151b; --card: #1b2029; --ink: #e6e9ef; --soft: #9aa4b5;
  --rule: #2c3441; --main: #6ba3ea; --warm: #f0975a } }
body { margin: 0 auto; padding: 24px 16px; max-width: 1100px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere } h2 { margin: 32px 0 12px; font-size: 19px }
h3 { margin: 0 0 8px; font-size: 15px } p { margin: 6px 0 0; color: var(--soft); font-size: 14px }
.cards, .figures { display: grid; gap: 12px; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)) }
.figures { margin-top: 16px; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) }
.cards + .cards { margin-top: 12px }
section { padding: 14px 16px; background: var(--card); border: 1px solid var(--rule); border-radius: 8px; overflow-x: auto }
section b { font-size: 24px }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; text-align: left; border-bottom: 1px solid var(--rule) } td { white-space: nowrap }
th { color: var(--soft); font-weight: 500 } .number { text-align: right }
.share { width: 25% } .share div { height: 10px; background: var(--main); border-radius: 2px }
svg { display: block; width: 100% } text { fill: var(--soft); font-size: 12px; text-anchor: middle } .end { text-anchor: end }
.grid { stroke: var(--rule) } .bar { fill: var(--main) } .ideal { stroke: var(--ink); stroke-dasharray: 4 4 }
.line, .mark { fill: none; stroke: var(--main); stroke-width: 2 } .mark { stroke: var(--warm) }
.hit, .miss { fill: var(--main); opacity: .5 } .miss { fill: var(--warm) }`;

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function card(title: string, body: string, caption?: string): string {
  return `<section><h3>${escaped(title)}</h3>${body}${caption ? `<p>${escaped(caption)}</p>` : ""}</section>`;
}

function sheetCard(sheet: Sheet): string {
  const keys = Object.keys(sheet.rows[0]);
  const shares = barShares(sheet);
  const cells = (name: string, textOf: (key: string) => string): string =>
    keys.map((key) =>
      `<${name}${isNumeric(sheet.rows, key) ? ' class="number"' : ""}>${escaped(textOf(key))}</${name}>`
    ).join("");
  const rows = sheet.rows.map((row, i) => {
    const bar = sheet.chart ? `<td class="share"><div style="width: ${percent(shares[i])}"></div></td>` : "";
    return `<tr>${cells("td", (key) => cellText(key, row[key]))}${bar}</tr>`;
  });
  return card(
    sheet.title,
    `<table><tr>${cells("th", labelOf)}${sheet.chart ? `<th>${barLabel(sheet)}</th>` : ""}</tr>${
      rows.join("")
    }</table>`,
    sheet.finding,
  );
}

function cards(...all: string[]): string {
  return `<div class="cards">${all.join("\n")}</div>`;
}

function bodyOf({ turns, local }: Viewing): string[] {
  const items = workItemsOf(turns);
  const trials = replay(turns);
  const atPrompt = trials.filter(({ stage }) => stage === "prompt");
  if (items.length === 0 || atPrompt.length === 0) {
    return ["<p>No finished turns are recorded for this project yet.</p>"];
  }
  const score = scoreOf(atPrompt);
  const figures = {
    "finished work items": items.length.toLocaleString("en-US"),
    "median duration": exactly(medianSeconds(items)!),
    "of work in all": exactly(sum(secondsOf(items))),
    "typical miss of an estimate": `×${(2 ** Number(score.median_log2_error)).toFixed(1)}`,
    "ended within the 80% bound": percent(Number(score.p80_coverage_rate)),
  };
  const insights = insightsOf(items, local).map(sheetCard);
  return [
    `<p>${local(items[0].started_at).slice(0, 10)} to ${local(items.at(-1)!.started_at).slice(0, 10)}</p>`,
    `<div class="figures">`,
    ...Object.entries(figures).map(([label, figure]) => `<section><b>${figure}</b><p>${label}</p></section>`),
    "</div><h2>Durations</h2>",
    cards(
      card("All work", histogram(items), "The dashed line is the median."),
      card("By category", boxes(items), "The box spans p25–p75 and the line p10–p90. The mark is the median."),
    ),
    cards(sheetCard({ title: "Figures", rows: statsRows(items), chart: "median_seconds" })),
    "<h2>Calibration</h2>",
    cards(
      card(
        "Actual against estimated",
        scatter(atPrompt),
        "The latest turns, each estimated from earlier ones alone. Orange ones overran the 80% bound.",
      ),
      card(
        "Do the bounds hold?",
        calibration(atPrompt),
        "Over the last 100 turns: the 80% bound in orange, the median in blue. Dashes show the ideal.",
      ),
    ),
    cards(sheetCard(evaluationSheets(evaluationOf(trials))[0])),
    insights.length > 0 ? `<h2>Insights</h2>${cards(...insights)}` : "",
  ];
}

export function htmlReport(viewing: Viewing): string {
  const title = escaped(`How long work takes in ${viewing.name}`);
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">`,
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${title}</title><style>${STYLE}</style><h1>${title}</h1>`,
    ...bodyOf(viewing),
    "</html>\n",
  ].join("\n");
}
