/** Claude Code's budget for one rule's `paths`, once braces are expanded. */
export const MAX_PATTERNS = 1_000;
export const MAX_PATTERN_CHARS = 1_000;
export const MAX_RULE_BYTES = 4 * 1024 * 1024;
export const MAX_RULE_FILES = 2_000;
export const LIST_TIMEOUT_MS = 60_000;
/** Matching files that are named for a pattern. */
export const EXAMPLES = 3;
