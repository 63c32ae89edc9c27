/** The most of a transcript that is looked at for the first time in one call, from its end. */
export const MAX_NEW_BYTES = 2_000_000;
/** With nothing found, the place in the transcript is saved only this seldom: looking again is cheaper than a write. */
export const SAVE_EVERY_BYTES = 64_000;
/** How far back a rejected call, or an earlier read's result, is looked for. */
export const LOOK_BACK_BYTES = 4_000_000;
/** The server may drop old results from the context unseen, so an older read does not count. */
export const MAX_READ_AGE_MS = 30 * 60_000;
/** Past this size, about 64 reads, what is known of a file is forgotten. */
export const NOTES_ROTATION = { atBytes: 8192, keep: 0 } as const;
export const MAX_REJECTIONS = 500;
/** Of the user's words in the dialog. */
export const MAX_QUOTED_CHARS = 200;
