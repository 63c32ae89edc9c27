/** The newest response of the model in a transcript. */
export interface Reply {
  readonly served: string;
  readonly requested: string | null;
  /** Input plus cache tokens: how full the context was. */
  readonly contextTokens: number;
  /** Whether it ends with the text that was asked about. At Stop, the transcript may not hold that one yet. */
  readonly current: boolean;
}

export interface TranscriptPort {
  /** Reads back from the end only as far as needed. A main transcript's subagent lines are passed over. */
  lastReply(path: string, endsWith?: string): Promise<Reply | null>;
  /** The start of the newest response's last block of text, or that it ends by calling a tool. Null without one. */
  lastWords(path: string, maxChars: number): Promise<{ text: string; callsTool: boolean } | null>;
  /** How many responses it holds. This reads it all, so it is for a subagent whose turns are capped. */
  countReplies(path: string): Promise<number>;
}
