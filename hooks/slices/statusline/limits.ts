export const MAX_ROWS = 3;
export const DEFAULT_COLUMNS = 120;
/** Claude Code pads the status line by two columns on each side. */
export const MARGIN_COLUMNS = 4;
export const YELLOW_AT_PERCENT = 75;
export const RED_AT_PERCENT = 90;
export const GIT_TIMEOUT_MS = 1_500;
export const GIT_CACHE_MS = 3_000;
/** A repository in which git was too slow is left alone for this long. */
export const SLOW_GIT_CACHE_MS = 60_000;
/** An unchanged usage sample is saved again at this age. */
export const SAMPLE_REFRESH_MS = 300_000;
export const MAX_STATUS_BYTES = 1024 * 1024;
export const MAX_SEGMENT_CHARS = 300;
export const MAX_SUBAGENTS = 20;
/** A subagent's description is left out with less room than this. */
export const MIN_DESCRIPTION_COLUMNS = 8;
