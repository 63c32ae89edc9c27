/** A larger file's lines are not counted, and the reason gives its size. */
export const MAX_COUNTED_BYTES = 4 * 1024 * 1024;
/** A command that prints more files is doing what one Read cannot. */
export const MAX_FILES = 8;
