/** The kernel's bounds. A slice keeps its own in its `limits.ts`. */

export const MAX_PAYLOAD_BYTES = 32 * 1024 * 1024;
/** A larger file counts as unread. */
export const MAX_FILE_BYTES = 5_000_000;
export const MAX_CONFIG_BYTES = 1_000_000;
export const MAX_FRONT_MATTER_CHARS = 64_000;
export const HANDLER_DEADLINE_MS = 8_000;
export const GIT_TIMEOUT_MS = 5_000;
/** Reasons in one message. */
export const MAX_REASONS = 8;
/** Claude Code moves hook text of 10,000 characters or more into a file. */
export const MAX_ANSWER_CHARS = 9_800;
/** Nesting that is kept when a value is redacted. */
export const MAX_VALUE_DEPTH = 100;
/** What a session stored is deleted after this long without a write. */
export const SESSION_KEPT_DAYS = 30;
