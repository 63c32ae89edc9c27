import type { Port } from "../../kernel/world.ts";

/** A call that the user refused in the permission dialog. */
export interface Rejection {
  readonly id: string;
  readonly tool: string;
  /** From `callDigest`. */
  readonly digest: string;
  /** What the user typed into the dialog. */
  readonly said: string | null;
  /** The file that it would have changed, unless the agent has gone to read that since. */
  readonly unread: string | null;
  /** Whether the user has spoken since. */
  readonly lifted: boolean;
}

/** What a stretch of a transcript adds. */
export interface News {
  readonly offset: number;
  readonly rejections: readonly Rejection[];
  /** Whether the user spoke in it: a prompt, or an answer to a question. */
  readonly spoke: boolean;
  /** The prompt id of its last rejection or automatic wake-up. */
  readonly prompt: string | null;
}

/** The first and the last line, counted from 1. */
export type Range = readonly [first: number, last: number];

export interface Conversation {
  news(transcript: string, offset: number): Promise<News>;
  /** The lines that these Read calls gave, for those whose results the model still has. */
  linesInContext(transcript: string, ids: readonly string[]): Promise<Range[]>;
  /** Null for a file that is missing or too large. */
  lineCount(path: string): Promise<number | null>;
}

export const CONVERSATION: Port<Conversation> = {
  name: "conversation",
  load: () => import("../../adapters/conversation.ts"),
};
