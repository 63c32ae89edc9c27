export const MAX_ID_CHARS = 64;
export const MAX_LOG_BYTES = 50_000_000;
/** A shorter log is read about as fast as its summary. */
export const SUMMARIZED_FROM_BYTES = 50_000;
export const MAX_DOCUMENT_BYTES = 1_000_000;
/** Files in one change's folder. */
export const MAX_FILES = 2_000;
export const MAX_PACKAGES = 200;
/** In all of a change's `owns`, since each is compared with each. */
export const MAX_OWNED_PATHS = 1_000;
/** Entries in one package's `deps`, `owns` or `satisfies`. */
export const MAX_LIST_ITEMS = 200;
export const MAX_PATH_CHARS = 300;
/** A note, a reason or a finding. */
export const MAX_NOTE_CHARS = 4_000;
/** Faults that one message lists. */
export const MAX_FAULTS_SHOWN = 20;
export const LAST_EVENTS_SHOWN = 5;

/** How long a command waits for another's lock, and how long a hook does. */
export const LOCK_WAIT_MS = 120_000;
export const HOOK_LOCK_WAIT_MS = 5_000;
/** A commit or a merge runs the repository's git hooks, which may run tests. */
export const GIT_WRITE_TIMEOUT_MS = 600_000;
export const GIT_READ_TIMEOUT_MS = 60_000;

/** Claude Code's own default for `CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS`. */
export const DEFAULT_CONCURRENT_RUNS = 20;
export const SAMPLE_FRESH_MS = 600_000;
/** No agent starts once this share of a usage window is used. */
export const STOP_AT_PERCENT = 90;
/** The share of each window that is set aside for one agent. These are allowances, not measurements. */
export const PERCENT_PER_RUN = { five_hour: 10, seven_day: 2, spend_limit: 2 } as const;
