export const CHECK_TIMEOUT_SECONDS = 1_800;
export const CHECKS_AT_ONCE = 8;
export const TAIL_LINES = { failed: 40, passed: 10 } as const;
export const TAIL_LINE_CHARS = 200;
/** A log holds this much of the end of a check's output. */
export const LOG_BYTES = 8 * 1024 * 1024;
/** Logs and results are deleted after this long. */
export const KEPT_DAYS = 14;
