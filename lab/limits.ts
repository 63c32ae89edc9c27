/** The lab's bounds. */

/** How much of a project is copied for hooks to work on. */
export const MAX_COPIED_FILES = 20_000;
export const MAX_COPIED_BYTES = 256 * 1024 * 1024;

/** The size of a settings file, a scenario or a file to price. */
export const MAX_INPUT_BYTES = 8 * 1024 * 1024;

/** How long the lab waits for one run of a hook, in seconds, unless `--timeout` says otherwise. */
export const HOOK_WAIT_SECONDS = 20;

/** The size of a file that a capture puts in its case. */
export const MAX_CAPTURED_FILE_BYTES = 256 * 1024;
