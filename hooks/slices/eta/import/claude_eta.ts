/** Reads the records of claude-eta, in both of its formats. Fields may be missing. */
import { quickHash } from "../../../kernel/hash.ts";
import { oneLine } from "../../../kernel/text.ts";
import { type Fields, isFields, textOf } from "../../../kernel/values.ts";
import { readPrompt } from "../prompt/read.ts";
import { type Repo, type Size, SIZES } from "../repo.ts";
import {
  countersFrom,
  isAmount,
  isCategory,
  isTime,
  modelName,
  type StopReason,
  type Turn,
  turnFrom,
} from "../turn.ts";

const CUT_SHORT: readonly StopReason[] = ["stop_failure", "session_end", "replaced_by_new_prompt"];
const YEAR_SECONDS = 365 * 86_400;

function amountOf(value: unknown): number | null {
  return isAmount(value) ? value : null;
}

/** The transcript's figure is the better one, unless the turn's own events prove it too short. */
function durationOf(record: Fields): number | null {
  const wall = amountOf(record.wall_seconds ?? record.duration_seconds);
  const told = amountOf(record.transcript_duration_seconds);
  const span = Number(record.tool_calls) > 0 ? record.span_until_last_event_seconds : 0;
  const known = [record.first_edit_offset_seconds, record.first_bash_offset_seconds, span];
  return told && known.every((offset) => told >= (amountOf(offset) ?? 0)) ? told : wall;
}

/** A v1 task or a v2 turn. One that is in both gets the same id. Nothing for a record without a start or a duration. */
export function turnFromRecord(record: unknown): Turn | undefined {
  if (!isFields(record)) return;
  const started_at = record.started_at ?? record.timestamp_start;
  const seconds = durationOf(record);
  if (!isTime(started_at) || !seconds || seconds > YEAR_SECONDS) return;
  const asked = readPrompt(textOf(record.prompt_summary) ?? "");
  const id = quickHash(String(record.turn_id ?? record.task_id ?? `${record.session_id} ${started_at}`));
  const subagent = record.runner_kind === "subagent";
  return turnFrom({
    ...asked,
    ...countersFrom((name) => Math.round(amountOf(record[name]) ?? 0)),
    id,
    work_item: typeof record.work_item_id === "string" ? quickHash(record.work_item_id) : id,
    session: oneLine(textOf(record.session_id) ?? id, 100),
    agent_type: subagent ? oneLine(textOf(record.agent_type) || "unknown", 80) : null,
    category: isCategory(record.classification) ? record.classification : asked.category,
    model: modelName(record.model),
    started_at,
    seconds,
    first_edit_seconds: amountOf(record.first_edit_offset_seconds),
    first_bash_seconds: amountOf(record.first_bash_offset_seconds),
    tail_seconds: amountOf(record.tail_after_last_event_seconds),
    stop_reason: CUT_SHORT.find((reason) => reason === record.stop_reason) ?? (subagent ? "subagent_stop" : "stop"),
    source: "claude-eta",
  });
}

/** What a v1 file or a v2 `meta.json` says of its project. */
export function repoFromRecord({ file_count, loc_bucket }: Fields, name: string): Repo {
  return {
    name: oneLine(name, 100),
    file_count: isAmount(file_count) ? Math.round(file_count) : null,
    file_count_bucket: null,
    loc_bucket: SIZES.includes(loc_bucket as Size) ? loc_bucket as Size : null,
    measured_at: 0,
  };
}

/** The name that v1 files a project under. */
export function slugOf(folderName: string): string {
  return folderName.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "");
}
