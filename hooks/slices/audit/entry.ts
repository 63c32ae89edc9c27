/** Writes the audit log. This runs on every shell call, so it is one append and loads nothing. */
import type { Objection } from "../../kernel/finding.ts";
import type { Hook } from "../../kernel/hook.ts";
import { MAX_COMMAND_CHARS } from "./limits.ts";
import { options } from "./options.ts";

export const AUDIT_LOG = "audit/log";

export interface Entry {
  readonly time: string;
  readonly session: string;
  readonly agent?: string;
  readonly cwd: string;
  /** Left out for PreToolUse. */
  readonly event?: string;
  readonly tool?: string;
  readonly command?: string;
  /** The file that a call or a config change is about. */
  readonly file_path?: string;
  readonly source?: string;
  /** `waived` is an ask or a deny that a pause or an earlier approval lifted. */
  readonly outcome: "pass" | "waived" | Objection["kind"];
  /** The rule that decided, and any others that objected. */
  readonly rule?: string;
  readonly also?: readonly string[];
  readonly reason?: string;
}

export type Decision = Pick<Entry, "outcome" | "rule" | "also" | "reason">;

/** Cuts at a blank, since a secret that is cut in two would no longer be known for one. */
export function shortened(text: string, max: number): string {
  if (text.length <= max) return text;
  const end = Math.max(0, text.lastIndexOf(" ", max), text.lastIndexOf("\n", max));
  return `${text.slice(0, end)} … [${text.length - end} more characters]`;
}

export function write({ event, world, config }: Hook, decision: Decision): void {
  const { rotateKb, keep } = config.values(options);
  const call = "tool_name" in event ? event : undefined;
  const { command, file_path, notebook_path, path } = call?.tool_input ?? event as Record<string, unknown>;
  const brief = (text: unknown): string | undefined =>
    typeof text === "string" ? shortened(text, MAX_COMMAND_CHARS) : undefined;
  const entry: Entry = {
    time: new Date(world.clock.now()).toISOString(),
    session: event.session_id,
    agent: event.agent_id,
    cwd: event.cwd,
    event: call ? undefined : event.hook_event_name,
    tool: call?.tool_name,
    command: brief(command),
    file_path: brief(file_path ?? notebook_path ?? path),
    source: "source" in event ? event.source : undefined,
    ...decision,
  };
  world.store.append(AUDIT_LOG, entry, { atBytes: rotateKb * 1000, keep });
}
