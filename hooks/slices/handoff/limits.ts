/** A subagent's context bound in a window of `BASE_WINDOW` tokens. It scales with the window. */
export const SUBAGENT_TOKENS = 100_000;
export const HAIKU_SUBAGENT_TOKENS = 85_000;
export const BASE_WINDOW = 200_000;
/** A subagent with this many turns left is told to report. */
export const LAST_TURNS = 4;
/** Turns that `auto` waits for the file before it asks once more, and then gives up. */
export const WAIT_TURNS = 2;
