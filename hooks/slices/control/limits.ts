/** For longer than this, a rule is better switched off in the config. */
export const MAX_PAUSE_HOURS = 24;
/** The calls of one command that `explain` prints. `--json` has them all. */
export const MAX_CALLS_SHOWN = 100;
