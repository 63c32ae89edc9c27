/** Remembers the files that the agent made in this session, so that it may delete them while nobody has changed them. */
import { dirname, join } from "pathe";
import { filePathOf } from "../../kernel/edit.ts";
import { quickHash } from "../../kernel/hash.ts";
import type { Hook } from "../../kernel/hook.ts";
import { storeKey } from "../../kernel/store.ts";
import { isFields } from "../../kernel/values.ts";
import { isRebuildable } from "./file_kinds.ts";
import { MAX_MADE_FILES } from "./limits.ts";
import { pendingName } from "./made_name.ts";

/** A path that a tool call is about to make, or to change while it is the agent's own. */
export interface Making {
  readonly path: string;
  /** The files that its content comes from. Once one of them is gone, it may be the only copy. */
  readonly from: readonly string[];
  /** Its stamp before the call, to tell whether the call did write it. */
  readonly before?: string | null;
}

interface Made {
  /** One for the file, or one for each file in the folder. */
  readonly stamps: readonly string[];
  readonly from: readonly string[];
}

function madeName(path: string, { session }: Pick<Hook, "session">): string {
  return `${session}/made/${storeKey(path)}`;
}

/** Changes whenever the file does. Null for anything but a file. */
export function stampOf(path: string, { world }: Pick<Hook, "world">): string | null {
  const info = world.files.stat(path);
  return info?.kind === "file" ? `${info.size}@${info.mtimeMs}` : null;
}

/** What is known of a file that the agent made and nobody has changed since, or null for any other. */
export function madeRecord(path: string, hook: Pick<Hook, "world" | "session">): Made | null {
  const stamp = stampOf(path, hook);
  for (let at = path; stamp && at !== dirname(at); at = dirname(at)) {
    const made = hook.world.store.get<Made>(madeName(at, hook));
    if (made?.stamps.includes(quickHash(`${path} ${stamp}`))) return made;
  }
  return null;
}

/** Whether a file can go because all that it holds is the agent's own work, or a copy of files that are still there. */
export function isAgentsOwn(path: string, hook: Hook): boolean {
  return madeRecord(path, hook)?.from.every((source) => hook.world.files.stat(source)) ?? false;
}

/** Notes what a call will make. Nothing counts as made until the call has run. */
export function expectMade(makings: readonly Making[], hook: Hook<"PreToolUse">): void {
  if (makings.length > 0 && hook.event.tool_use_id) hook.world.store.put(pendingName(hook), makings);
}

/** Before an edit: a file stays the agent's own only if nobody else has changed it. */
export function beforeEdit(hook: Hook<"PreToolUse">): void {
  const given = filePathOf(hook.event);
  const path = given && hook.world.files.realPath(given);
  const made = path && madeRecord(path, hook);
  if (made) expectMade([{ path, from: made.from }], hook);
}

/** After a call: stamps what it made. */
export function afterCall(hook: Hook<"PostToolUse"> | Hook<"PostToolUseFailure">): void {
  const { event, world: { store, files } } = hook;
  const makings = store.get<Making[]>(pendingName(hook)) ?? [];
  if (makings.length > 0) store.remove(pendingName(hook));
  const created = "tool_response" in event && isFields(event.tool_response) && event.tool_response.type === "create" &&
    filePathOf(event);
  for (const { path, from, before } of created ? [{ path: files.realPath(created), from: [] } as Making] : makings) {
    if (before && before === stampOf(path, hook)) continue;
    const stamps: string[] = [];
    const queue = [path];
    for (const at of queue) {
      const stamp = stampOf(at, hook);
      if (stamp) stamps.push(quickHash(`${at} ${stamp}`));
      else if (queue.length < MAX_MADE_FILES && !files.stat(at)?.link) {
        const names = (files.list(at) ?? []).filter((name) => name !== ".git" && !isRebuildable(name));
        queue.push(...names.slice(0, MAX_MADE_FILES).map((name) => join(at, name)));
      }
    }
    if (stamps.length > 0) store.put(madeName(path, hook), { stamps, from });
  }
}
