export const START_SYNC_MS = 8_000;
export const GIT_SYNC_MS = 15_000;
export const EDIT_SYNC_MS = 60_000;
/** What a hook gets beyond its sync's limit. */
export const GRACE_MS = 2_000;
/** No sync runs this long, so the holder of such a lock is gone. */
export const STALE_LOCK_MS = 64_000;
