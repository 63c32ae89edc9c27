export const MAX_STATE_BYTES = 256 * 1024;
/** Characters of indent, bullets and quote marks before a line of the state file. */
export const MAX_INDENT = 200;
/** Of Command, Phase or Next step in a message. */
export const MAX_FIELD_CHARS = 160;
/** Of the gates, Now and Blockers after a compaction. */
export const MAX_RECALL_CHARS = 2_000;
/** An alias of an alias is followed this far. */
export const MAX_ALIAS_DEPTH = 10;
/** A subagent's answer of this length is a real one, whatever it says. */
export const MAX_EMPTY_ANSWER_CHARS = 600;
/** How long before a shell call's reported start a file may have been written by it: a hook takes time to start. */
export const SHELL_SLACK_MS = 2_000;
/** A branch's changelog block is forgotten after this long, since its name may be used again. */
export const BLOCK_KEPT_DAYS = 90;
