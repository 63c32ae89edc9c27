export const GH_TIMEOUT_MS = 5_000;
/** Of each policy file. */
export const MAX_QUOTED_CHARS = 2_000;
/** Repositories that are looked up for one call. The others wait for the next. */
export const MAX_REPOSITORIES = 4;
