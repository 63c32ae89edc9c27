export const MAX_SETTINGS_BYTES = 1_000_000;
/** Added to the longest deadline of a hook's handlers: its phases take turns, and a loaded machine starts slowly. */
export const SPARE_SECONDS = 22;
/** Backups of one settings file, besides the one that `--undo` restores. */
export const BACKUPS_KEPT = 10;
