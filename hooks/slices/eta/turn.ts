/** The record of one turn, as the history keeps it. */
import { claudeModel } from "../../kernel/model.ts";
import type { Fields } from "../../kernel/values.ts";
import { MAX_TURN_SECONDS } from "./limits.ts";
import type { PromptFeatures } from "./model/features.ts";

export const CATEGORIES = [
  "bugfix",
  "test",
  "debug",
  "refactor",
  "docs",
  "config",
  "review",
  "feature",
  "other",
] as const;
export type Category = (typeof CATEGORIES)[number];

const COUNTERS = [
  "tool_calls",
  "files_read",
  "files_edited",
  "files_created",
  "unique_files",
  "bash_calls",
  "bash_failures",
  "grep_calls",
  "glob_calls",
  "errors",
] as const;
export type Counters = Record<(typeof COUNTERS)[number], number>;

export type StopReason =
  | "stop"
  | "subagent_stop"
  | "stop_failure"
  | "interrupt"
  | "replaced_by_new_prompt"
  | "session_end"
  | "crashed";

/** In seconds: half of such turns end within `p50`, four in five within `p80`. */
export interface Estimate {
  p50: number;
  p80: number;
}

/** What is kept of a prompt. */
export interface Asked {
  category: Category;
  /** The start of the prompt, with secrets masked. */
  summary: string;
  prompt_chars: number;
  features: PromptFeatures;
}

/** What is known when a turn opens. */
export interface Opening extends Asked {
  id: string;
  work_item: string;
  session: string;
  /** Null for the main agent. */
  agent_type: string | null;
  model: string | null;
  estimate: Estimate | null;
}

/** What a turn's events add up to. Seconds are working time: waits for the user are left out. */
export interface Measured extends Counters {
  seconds: number;
  wait_seconds: number;
  first_edit_seconds: number | null;
  first_bash_seconds: number | null;
  /** From the last tool call to the end. */
  tail_seconds: number | null;
  /** False when the machine slept or its clock jumped, so that `seconds` is a guess. */
  reliable: boolean;
}

export interface Turn extends Opening, Measured {
  started_at: string;
  ended_at: string;
  stop_reason: StopReason;
  source: "hooks" | "transcript" | "claude-eta";
}

export function isCategory(name: unknown): name is Category {
  return CATEGORIES.includes(name as Category);
}

/** Counters with each value from `read`. */
export function countersFrom(read: (name: keyof Counters) => number): Counters {
  return Object.fromEntries(COUNTERS.map((name) => [name, read(name)])) as Counters;
}

/** A finished main turn from another source, with nothing counted where that source is silent. */
export function turnFrom(
  known: Asked & Pick<Turn, "id" | "session" | "started_at" | "seconds" | "source"> & Partial<Turn>,
): Turn {
  const started = Date.parse(known.started_at);
  return {
    work_item: known.id,
    agent_type: null,
    model: null,
    estimate: null,
    ended_at: new Date(started + known.seconds * 1000).toISOString(),
    stop_reason: "stop",
    wait_seconds: 0,
    first_edit_seconds: null,
    first_bash_seconds: null,
    tail_seconds: null,
    reliable: known.seconds <= MAX_TURN_SECONDS,
    ...countersFrom(() => 0),
    ...known,
    started_at: new Date(started).toISOString(),
  };
}

export function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value < Infinity;
}

export function isTime(value: unknown): value is string {
  return typeof value === "string" && /^\d{4}-/.test(value) && !Number.isNaN(Date.parse(value));
}

/** Whether a line of the history is a turn. One that is not is skipped, wherever it came from. */
export function isTurn(record: object): record is Turn {
  const turn = record as Fields & Partial<Turn>;
  const isText = (name: string): boolean => typeof turn[name] === "string";
  const { features, estimate } = turn;
  return ["id", "work_item", "session", "summary", "stop_reason"].every(isText) &&
    ["agent_type", "model"].every((name) => turn[name] === null || isText(name)) &&
    ["seconds", "wait_seconds", "prompt_chars", ...COUNTERS].every((name) => isAmount(turn[name])) &&
    [turn.first_edit_seconds, turn.first_bash_seconds, turn.tail_seconds].every((at) => at === null || isAmount(at)) &&
    isCategory(turn.category) && isTime(turn.started_at) && isTime(turn.ended_at) &&
    (estimate === null || isAmount(estimate?.p50) && isAmount(estimate?.p80)) &&
    Array.isArray(features?.signs) &&
    [features.words, features.openings].every((slots) => Array.isArray(slots) && slots.every(Number.isInteger));
}

export function isMain(turn: Opening): boolean {
  return turn.agent_type === null;
}

/** Whether the turn ran to its end. Any other turn's duration is only a lower bound. */
export function isFinished({ stop_reason }: Pick<Turn, "stop_reason">): boolean {
  return stop_reason === "stop" || stop_reason === "subagent_stop";
}

/** Whether the turn kept within its estimate's upper end. Null when it had none, or was cut short before that. */
export function keptEstimate(turn: Turn): boolean | null {
  if (!turn.estimate || !turn.reliable) return null;
  return turn.seconds > turn.estimate.p80 ? false : isFinished(turn) || null;
}

/** A model's name without its provider's wrapping, date or context size. */
export function modelName(model: unknown): string | null {
  if (typeof model !== "string") return null;
  return claudeModel(model) ?? (model.slice(0, 100).replace(/\[\w+\]$|-\d{8}$/, "") || null);
}
