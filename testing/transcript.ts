/** Writes a transcript line by line, with the fields that the tested Claude Code was seen to write. */
import { dirname } from "pathe";
import type { Fields } from "../hooks/kernel/values.ts";

/** The marks of a tool result that did not run, by how that came about. */
export const REFUSALS = {
  no: { toolDenialKind: "user-rejected", toolDenialBeforeRun: true, toolDenialByPerson: true },
  noWithWords: {
    toolDenialKind: "user-rejected",
    userFeedback: "use pnpm",
    permissionDecision: { decision: "reject", source: "user_reject" },
  },
  escDuringRun: { toolDenialKind: "user-rejected", toolCallEnded: "stopped_during_run" },
  skippedSibling: { toolDenialKind: "cancelled", toolCallEnded: "stopped_before_run" },
  classifier: { toolDenialKind: "automode-blocked" },
} as const;

export class Transcript {
  /** The line that the next one follows. Set it back to rewind. */
  head: string | null = null;
  promptId = "";

  constructor(readonly path: string) {
    Deno.mkdirSync(dirname(path), { recursive: true });
  }

  add(line: Fields): void {
    const uuid = crypto.randomUUID();
    Deno.writeTextFileSync(this.path, `${JSON.stringify({ parentUuid: this.head, uuid, ...line })}\n`, {
      append: true,
    });
    this.head = uuid;
  }

  prompt(kind = "human"): void {
    this.promptId = crypto.randomUUID();
    this.add({ type: "user", promptId: this.promptId, origin: { kind }, message: { role: "user", content: "Go on." } });
  }

  call(id: string, name: string, input: object, content: string, marks: Fields = {}): void {
    this.add({ type: "assistant", message: { id: `msg_${id}`, content: [{ type: "tool_use", id, name, input }] } });
    const result = { type: "tool_result", tool_use_id: id, content, is_error: "toolDenialKind" in marks };
    this.add({ type: "user", promptId: this.promptId, message: { role: "user", content: [result] }, ...marks });
  }
}
