/** What is kept for each agent, and the glance at it that every call gets. */
import { resolve } from "pathe";
import { transcriptOf } from "../../kernel/events.ts";
import type { Findings } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { storeKey } from "../../kernel/store.ts";
import { MAX_NEW_BYTES, NOTES_ROTATION, SAVE_EVERY_BYTES } from "./limits.ts";
import type { Rejection } from "./ports.ts";

type CallHook = Hook<"PreToolUse">;

/** How far an agent's transcript has been looked at, and the rejections that stand there. */
export interface Seen {
  readonly offset: number;
  readonly prompt?: string | null;
  readonly rejections: readonly Pick<Rejection, "tool" | "digest" | "said">[];
}

/** A Read that the agent asked for, or a change to the file that the user rejected. */
export interface FileNote {
  readonly id: string;
  readonly rejected?: true;
  /** The file's time and size before the read. */
  readonly stamp?: string;
  readonly at?: number;
  readonly first?: number;
  /** Missing for a read to the end. */
  readonly last?: number;
  readonly denied?: true;
}

export const SECOND_READ = "reads/second-read";

function agentFolder({ session, event }: CallHook): string {
  return `${session}/reads/${storeKey(event.agent_id ?? "main")}`;
}

export function notesName(hook: CallHook, path = pathOf(hook)): string {
  return `${agentFolder(hook)}/${storeKey(path)}`;
}

export function pathOf({ event }: CallHook): string {
  return resolve(event.cwd, String(event.tool_input.file_path));
}

/** This Read as it would be noted. A read of pages, or of no file, has no stamp. */
export function noteOf(hook: CallHook): FileNote {
  const { tool_input: { offset, limit, pages }, tool_use_id: id = "" } = hook.event;
  const file = pages === undefined ? hook.world.files.stat(pathOf(hook)) : null;
  const first = Math.max(1, Number(offset) || 1);
  const last = Number(limit) > 0 ? first + Number(limit) - 1 : undefined;
  return file ? { id, stamp: `${file.mtimeMs} ${file.size}`, at: hook.world.clock.now(), first, last } : { id };
}

/** Loads the gate for rejections only when one stands, or the transcript's new bytes speak of one. */
export function glanceAtTranscript(hook: CallHook): Promise<Findings> | undefined {
  const { files, store } = hook.world;
  const transcript = transcriptOf(hook.event);
  const size = transcript && files.stat(transcript)?.size;
  if (!size) return;
  const name = `${agentFolder(hook)}/seen`;
  const saved = store.get<Seen>(name) ?? { offset: 0, rejections: [] };
  const isStale = saved.offset > size || saved.offset < size - MAX_NEW_BYTES;
  const seen = isStale ? { offset: Math.max(0, size - MAX_NEW_BYTES), rejections: [] } : saved;
  if (seen.rejections.length > 0 || files.holds(transcript, '"user-rejected"', seen.offset, size)) {
    return import("./rejected.ts").then(({ onCall }) => onCall(seen, name, hook));
  }
  if (isStale || size - seen.offset >= SAVE_EVERY_BYTES) store.put(name, { ...seen, offset: size });
}

/** Loads a gate only for a file that this agent has read before, or failed to change. */
export function glanceAtFile(hook: CallHook): Promise<Findings> | undefined {
  if (!transcriptOf(hook.event)) return;
  const notes = hook.world.store.records<FileNote>(notesName(hook)).records;
  if (hook.event.tool_name !== "Read") {
    return notes.at(-1)?.rejected && import("./look_again.ts").then(({ onChange }) => onChange(hook));
  }
  const stamp = notes.length > 0 && noteOf(hook).stamp;
  if (!stamp || notes.at(-1)!.stamp !== stamp) return;
  return import("./second_read.ts").then(({ onRead }) => onRead(notes, hook));
}

export function noteRead(hook: CallHook): void {
  if (!transcriptOf(hook.event)) return;
  const denied = hook.findings.some(({ rule }) => rule === SECOND_READ) || undefined;
  hook.world.store.append(notesName(hook), { ...noteOf(hook), denied }, NOTES_ROTATION);
}
