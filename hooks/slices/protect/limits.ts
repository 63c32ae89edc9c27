/** A larger file is not read, so a change to a protected one asks. */
export const MAX_FILE_BYTES = 1_000_000;
export const MAX_QUOTED_CHARS = 80;
/** The protected files, and the source files, of one command that are looked at. More protected ones ask. */
export const MAX_CHANGES = 200;
/** A `sed` or `perl` edit is not worked out for a longer script, or a file with a longer line. */
export const MAX_EDIT_SCRIPT_CHARS = 2_000;
export const MAX_EDITED_LINE_CHARS = 1_000;
/** The changed lines of one script or step that are matched with each other. More count as loosening. */
export const MAX_COMPARED_LINES = 200;
/** The changes that the list at Stop names. */
export const MAX_LISTED = 20;
