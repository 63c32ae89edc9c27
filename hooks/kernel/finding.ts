import type { ToolInput } from "./events.ts";
import type { Fields } from "./values.ts";

/** What a handler found. Only `answer.ts` knows how each event spells these. */
export type Finding =
  & { readonly rule?: string }
  & (
    | Objection
    | { readonly kind: "context" | "notice"; readonly text: string }
    | { readonly kind: "rewrite"; readonly input: ToolInput }
    | { readonly kind: "mark"; readonly name: string; readonly text: string | null }
    | { readonly kind: "reply"; readonly fields: Fields }
  );

/** A finding that holds the agent back. */
export interface Objection {
  readonly kind: "deny" | "ask" | "block";
  readonly text: string;
  readonly rule?: string;
  /** Once the user has let a call with this key run, the session is not asked again. */
  readonly approval?: string;
  /** Holds even while the guards are paused. */
  readonly firm?: boolean;
}

/** What a handler may return. */
export type Findings = Finding | readonly (Finding | undefined)[] | undefined | void;

/** Refuses a tool call. */
export function deny(text: string): Objection {
  return { kind: "deny", text };
}

/** Puts a tool call to the user. In a headless run this is a refusal that only the model reads. */
export function ask(text: string, approval?: string): Objection {
  return { kind: "ask", text, approval };
}

/** Blocks a stop, a prompt, a compaction or a config change. */
export function block(text: string): Objection {
  return { kind: "block", text };
}

/** Text for the model, which the user does not see. */
export function context(text: string): Finding {
  return { kind: "context", text };
}

/** Text for the user, which the model does not see. */
export function notice(text: string): Finding {
  return { kind: "notice", text };
}

/** Replaces the whole input of a tool call. */
export function rewrite(input: ToolInput): Finding {
  return { kind: "rewrite", input };
}

/** Sets a session's mark, which is announced once and kept for the status line. A null text clears it. */
export function mark(name: string, text: string | null): Finding {
  return { kind: "mark", name, text };
}

/** Fields of the answer to the plugin's mod. */
export function reply(fields: Fields): Finding {
  return { kind: "reply", fields };
}

export function isObjection(finding: Finding): finding is Objection {
  return finding.kind === "deny" || finding.kind === "ask" || finding.kind === "block";
}

export function listFindings(findings: Findings): Finding[] {
  return [findings].flat().filter((finding): finding is Finding => Boolean(finding));
}
