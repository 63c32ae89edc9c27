/** The anonymous records of `export` and `contribute`. No field holds a prompt, a path, a name or a date. */
import { sha256 } from "../../../kernel/hash.ts";
import type { Identity } from "../identity.ts";
import { MAX_TURN_SECONDS } from "../limits.ts";
import type { ProjectHistory } from "../reports/projects.ts";
import { workItemsOf } from "../reports/work_items.ts";
import type { Category } from "../turn.ts";

export interface VelocityRecord {
  task_type: Category;
  duration_seconds: number;
  tool_calls: number;
  files_read: number;
  files_edited: number;
  files_created: number;
  errors: number;
  model: string | null;
  project_hash: string;
  project_file_count: number | null;
  project_loc_bucket: string | null;
  plugin_version: string;
  contributor_hash: string;
  dedup_key: string;
  source_turn_count: number;
  record_unit: "work_item";
}

/** Any other name, such as that of a company's own deployment, could tell who the user is. */
const CLAUDE_MODEL = /^claude-(?:[a-z]{4,8}(?:-\d{1,2}){1,2}|\d(?:-\d)?-[a-z]{4,8})$/;

export async function recordsOf(
  projects: readonly ProjectHistory[],
  identity: Identity,
  version: string,
): Promise<VelocityRecord[]> {
  const contributor_hash = await sha256(identity.contributor);
  const records: VelocityRecord[] = [];
  for (const { id, repo, turns } of projects) {
    const project_hash = await sha256(`${identity.salt}:${id}`);
    for (const item of workItemsOf(turns).filter(({ seconds }) => seconds >= 1 && seconds <= MAX_TURN_SECONDS)) {
      records.push({
        task_type: item.category,
        duration_seconds: Math.round(item.seconds),
        tool_calls: item.tool_calls,
        files_read: item.files_read,
        files_edited: item.files_edited,
        files_created: item.files_created,
        errors: item.errors,
        model: CLAUDE_MODEL.test(item.model ?? "") ? item.model : null,
        project_hash,
        project_file_count: repo?.file_count ?? null,
        project_loc_bucket: repo?.loc_bucket ?? null,
        plugin_version: version,
        contributor_hash,
        dedup_key: (await sha256(`${contributor_hash}:${item.work_item}`)).slice(0, 32),
        source_turn_count: item.turns,
        record_unit: "work_item",
      });
    }
  }
  return records;
}
