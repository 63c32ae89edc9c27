export const MAX_SETTINGS_BYTES = 1_000_000;
/** Added to the longest deadline of a hook's handlers: its phases take turns, and a loaded machine starts slowly. */
export const SPARE_SECONDS = 22;
/** Backups of one settings file, besides the one that `--undo` restores. */
export const BACKUPS_KEPT = 10;
/** A skill's name plus description: more fails, and less warns. */
export const SKILL_LISTING_BYTES = { least: 150, most: 300 } as const;
export const MAX_SKILL_BODY_BYTES = 8192;
