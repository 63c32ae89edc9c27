export const DEFAULT_RUNS = 20;
/** A line up to this size is always parsed, so that any fault in it is counted. */
export const ALWAYS_PARSED_BYTES = 1024;
/** How much of a longer line's start is searched for its kind. */
export const GLANCE_BYTES = 400;
/** With less than this to read, another thread costs more than it saves. */
export const BYTES_PER_THREAD = 24_000_000;
/** Each thread has a heap of its own. */
export const MAX_THREADS = 4;
/** A larger count is no count of tokens. */
export const MAX_TOKENS = 1e12;
export const MAX_NAME_CHARS = 100;
/** Rows of a list in a text report. JSON has them all. */
export const LISTED = 10;
