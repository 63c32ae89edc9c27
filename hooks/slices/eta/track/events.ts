/** The events of an open turn. Each agent of a session has a log of them, which parallel hooks append to. */
import type { ToolInput } from "../../../kernel/events.ts";
import { quickHash } from "../../../kernel/hash.ts";
import type { Hook } from "../../../kernel/hook.ts";
import { storeKey } from "../../../kernel/store.ts";
import type { Opening } from "../turn.ts";

export interface Call {
  tool: string;
  /** A salted hash of its file or command. */
  subject?: number;
}

export interface ToolEvent extends Call {
  kind: "tool";
  /** When the call ended. */
  at: number;
  /** How long the tool ran, without the wait for permission. */
  ms: number;
  failed?: boolean;
  fingerprint?: string;
  /** The start of a fingerprinted error, to name it by. */
  error?: string;
}

export interface Start {
  kind: "start";
  at: number;
  opening: Opening;
  /** The slots of the words that say what the prompt is about. */
  topic: number[];
}

/** From and to, in milliseconds since 1970. */
export type Span = readonly [number, number];

export type TurnEvent =
  | Start
  | ToolEvent
  /** Claude Code asks the user to allow a call. */
  | Call & { kind: "asked"; at: number }
  /** That question has been on screen for some seconds. */
  | { kind: "waiting"; at: number }
  /** A stop was blocked, so the turn goes on. */
  | { kind: "blocked"; at: number }
  /** What a subagent's turn lost to waits and sleep, which its parent lost too. */
  | { kind: "subagent"; waits: Span[]; reliable: boolean };

/** A number, since the store searches each text for secrets, and that would cost more than the rest of this hook. */
export function subjectOf(input: ToolInput, salt: string): number | undefined {
  const text = input.file_path ?? input.notebook_path ?? input.command;
  return typeof text === "string" ? parseInt(quickHash(salt + text).slice(0, 12), 16) : undefined;
}

export const MAIN = "main";

export function eventsFolder(session: string): string {
  return `${session}/eta/open`;
}

/** The log of the agent that a hook is about. */
export function eventsLog({ session, event }: Hook): string {
  return `${eventsFolder(session)}/${storeKey(event.agent_id || MAIN)}`;
}
