/** The longest command that is read, in characters. */
export const MAX_COMMAND_LENGTH = 1_000_000;
/** How deep groups, substitutions, wrappers and shells may nest. */
export const MAX_DEPTH = 100;
/** How many script files one command may have read. */
export const MAX_SCRIPT_FILES = 8;
/** How many commands, words and copied variables a reading may take, once loops and braces are unrolled. */
export const MAX_STEPS = 200_000;
/** The share of those that one script file, or one call of a function from it, may take. */
export const MAX_FILE_STEPS = 20_000;
/** How many characters a reading may produce, so that `A=$A$A` in a loop cannot fill the memory. */
export const MAX_EXPANDED_LENGTH = 16_000_000;
/** A longer `for` list or `{1..n}` range is read once, with its value unknown. */
export const MAX_UNROLLED = 256;
/** A longer path counts as unknown. */
export const MAX_PATH_LENGTH = 4096;
/** A variable that branches give more values than this counts as unknown. */
export const MAX_CHOICES = 4;
