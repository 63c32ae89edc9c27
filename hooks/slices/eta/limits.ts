const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** With fewer finished turns than this, a project is not calibrated. */
export const MIN_TURNS = 5;
/** How many of the latest durations and errors a summary keeps. */
export const RECENT = 200;
/** How many sessions' latest turns the estimator remembers. */
export const SESSIONS_REMEMBERED = 32;

/** The estimator reads this much of a prompt. */
export const FEATURE_CHARS = 300;
/** A prompt is classified, and searched for secrets, this far. */
export const PROMPT_CHARS = 2_000;
export const SUMMARY_CHARS = 80;

/** No model response takes this long, so a longer silence is a sleeping machine or a clock that jumped. */
export const MAX_SILENCE_MS = 15 * MINUTE_MS;
/** The same for one tool call, other than a subagent's run. */
export const MAX_TOOL_MS = 2 * HOUR_MS;
/** Parallel hooks write slightly out of order. A longer step back is the clock's. */
export const MAX_STEP_BACK_MS = MINUTE_MS;
export const MAX_TURN_SECONDS = 86_399;
/** Another session's open turn with no event for this long has crashed. */
export const CRASHED_AFTER_MS = 12 * HOUR_MS;

export const LOOP_WARNS_AT = 3;
export const LOOP_BLOCKS_AT = 5;
export const ERROR_READ_CHARS = 1_500;
export const FINGERPRINT_CHARS = 150;

/** Only the end of a longer message is searched for a time claim. */
export const MAX_CLAIM_TEXT_CHARS = 20_000;
/** A longer "sentence" is pasted output, and would make the grammar's patterns slow. */
export const MAX_CLAIM_SENTENCE_CHARS = 600;
export const MAX_INLINE_MARKS = 200;

export const MAX_REPO_FILES = 50_000;
export const REPO_METRICS_KEPT_MS = 24 * HOUR_MS;

/** The largest file that `eval` and `import` read whole. Transcripts are streamed, and may be of any size. */
export const MAX_INPUT_BYTES = 200_000_000;

export const COMMUNITY_TIMEOUT_MS = 10_000;
export const BASELINES_KEPT_MS = 6 * HOUR_MS;
export const MAX_BASELINE_ROWS = 5_000;
export const UPLOAD_BATCH = 100;
