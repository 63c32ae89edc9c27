/** As for CLAUDE.md. */
export const MAX_IMPORT_HOPS = 4;
export const MAX_IMPORTS = 100;
/** A larger file is skipped. */
export const MAX_INSTRUCTION_BYTES = 200_000;
/** What one event delivers. A hook's answer holds 9,800 characters, and other slices need some of them. */
export const ROOM_CHARS = 8_400;
/** Less of a file than this is not worth giving apart from its rest. */
export const LEAST_PIECE_CHARS = 500;
/** Of one command or prompt. */
export const MAX_PATHS = 50;
