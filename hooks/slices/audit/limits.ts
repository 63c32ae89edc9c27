/** A longer command or reason is logged in part. */
export const MAX_COMMAND_CHARS = 16_000;
export const MAX_REASON_CHARS = 2_000;
export const ENTRIES_SHOWN = 40;
