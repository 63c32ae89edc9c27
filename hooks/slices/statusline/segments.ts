/** The segments that belong to no other slice. */
import { basename } from "pathe";
import { marksOf } from "../../kernel/marks.ts";
import { modelTitle } from "../../kernel/model.ts";
import type { Segment, StatusView } from "../../kernel/slice.ts";
import type { Host } from "../../kernel/world.ts";
import type { UsageSample } from "./api.ts";
import { gitState } from "./git.ts";
import { RED_AT_PERCENT, YELLOW_AT_PERCENT } from "./limits.ts";
import { amountAt, at, limitsIn, textAt } from "./status.ts";

export interface Piece {
  readonly text: string;
  readonly tone?: "bold" | "dim" | "cyan" | "magenta" | "yellow" | "red";
}

type Drawn = Piece | string | undefined;

/** Like a slice's segment, but it may choose a colour. */
export interface OwnSegment extends Omit<Segment, "render"> {
  render(view: StatusView, host: Host): Drawn | Promise<Drawn>;
}

export const SEGMENTS: readonly OwnSegment[] = [
  { name: "folder", row: 1, place: 0, render: ({ cwd }) => ({ text: basename(cwd) || cwd, tone: "bold" }) },
  { name: "git", row: 1, place: 20, render: git },
  { name: "model", row: 2, place: 0, render: model },
  { name: "context", row: 2, place: 20, render: context },
  { name: "cost", row: 2, place: 40, render: cost },
  { name: "lines", row: 2, place: 50, render: lines },
  { name: "five-hour", row: 3, place: 0, render: limit("five_hour", "5h") },
  { name: "seven-day", row: 3, place: 10, render: limit("seven_day", "7d") },
  { name: "spend", row: 3, place: 20, render: limit("spend_limit", "spend") },
  { name: "marks", row: 3, place: 100, render: marks },
];

function words(...parts: unknown[]): string {
  return parts.filter(Boolean).join(" ");
}

async function git(view: StatusView, host: Host): Promise<Drawn> {
  const { branch, dirty, ahead, behind } = await gitState(view, host) ?? {};
  return { text: words(branch, dirty && `*${dirty}`, ahead && `↑${ahead}`, behind && `↓${behind}`), tone: "magenta" };
}

function model({ status }: StatusView): Drawn {
  const id = textAt(status, "model.id");
  const name = modelTitle(id) ?? textAt(status, "model.display_name") ?? id;
  return {
    text: words(name, textAt(status, "effort.level"), at(status, "thinking.enabled") === true && "✻"),
    tone: "cyan",
  };
}

function context({ status, world }: StatusView): Drawn {
  const amount = (name: string): number | undefined => amountAt(status, `context_window.${name}`);
  const tokens = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]
    .reduce((sum, name) => sum + (amount(`current_usage.${name}`) ?? 0), 0) || amount("total_input_tokens");
  // Claude Code's percentage is of the window at which it compacts.
  const size = amount("context_window_size");
  const window = size && Math.min(size, Math.abs(Number(world.env.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW"))) || size);
  const percent = amount("used_percentage") ?? (tokens && window ? tokens / window * 100 : undefined);
  if (percent === undefined) return;
  const counts = tokens && window ? `${shortCount(tokens)}/${shortCount(window)}` : "context";
  return gauge(counts, percent);
}

function cost({ status }: StatusView): Drawn {
  const dollars = amountAt(status, "cost.total_cost_usd") ?? 0;
  if (dollars >= 0.005) return `$${dollars.toFixed(2)}`;
}

function lines({ status }: StatusView): Drawn {
  const [added, removed] = ["added", "removed"].map((kind) => amountAt(status, `cost.total_lines_${kind}`) ?? 0);
  if (added + removed > 0) return `+${added} -${removed}`;
}

function limit(name: keyof UsageSample["limits"], label: string): (view: StatusView) => Drawn {
  return ({ status, world }) => {
    const { used_percentage, resets_at = 0 } = limitsIn(status)[name] ?? {};
    const minutes = Math.ceil((resets_at * 1000 - world.clock.now()) / 60_000);
    if (used_percentage !== undefined) return gauge(label, used_percentage, minutes > 0 && `↻${shortTime(minutes)}`);
  };
}

/** A mark's first sentence is its fact. The rest was advice, which its notice gave. */
function marks({ world, session }: StatusView): Drawn {
  const facts = marksOf(world.store, session).map((text) => `⚠ ${text.split(/\.(?: |$)/)[0]}`);
  return { text: facts.join(" "), tone: "yellow" };
}

function gauge(label: string, exact: number, after?: string | false): Piece {
  const percent = Math.round(exact);
  const tone = percent >= RED_AT_PERCENT ? "red" : percent >= YELLOW_AT_PERCENT ? "yellow" : undefined;
  return { text: words(label, `${percent}%`, after), tone };
}

function shortCount(tokens: number): string {
  if (tokens < 1000) return `${tokens}`;
  return tokens < 999_500 ? `${Math.round(tokens / 1000)}k` : `${Math.round(tokens / 100_000) / 10}M`;
}

function shortTime(minutes: number): string {
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d${hours % 24 ? `${hours % 24}h` : ""}`;
  return `${hours ? `${hours}h` : ""}${minutes % 60 ? `${minutes % 60}m` : ""}`;
}
